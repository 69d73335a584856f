from tests.support.model_chat import model as model
from tests.support.model_chat import site as site
from tests.support.model_chat import site_on_each_database as site_on_each_database
