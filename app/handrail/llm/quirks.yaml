# What a family of models needs in a request. The first pattern that matches the model's name applies.
# A value replaces the request's own, and null leaves the parameter out.

# Reading a message needs no reasoning, and with it off these accept a temperature.
"gpt-5.6*": {reasoning_effort: none}

# These reason by default, and refuse a temperature while they do.
"gpt-[5-9]*": {temperature: null}
"o[1-9]*": {temperature: null}
