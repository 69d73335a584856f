"""`handrail token`"""

import os
from argparse import Namespace

from handrail.agents.authenticator import Authenticator
from handrail.settings import Settings


def run(arguments: Namespace) -> None:
    authenticator = Authenticator(Settings(os.environ))
    print(
        authenticator.issue(
            arguments.sub,
            arguments.hours * 3600,
            arguments.permission,
            arguments.role,
            arguments.tenant,
            dict(arguments.claim),
        )
    )
