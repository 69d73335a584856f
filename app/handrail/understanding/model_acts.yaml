# The acts that a model may report. `means` is what the model is told.
# In English, the model is believed only if the message is also near one of the sentences in `like`.
"yes": {means: agrees with no condition, like: ["yes", go ahead, that sounds good, that is correct]}
"no": {means: disagrees, like: ["no", that is wrong]}
cancel: {means: abandons this conversation, like: [cancel this, forget about it, I want to stop]}
restart: {means: starts over, like: [start over]}
go_back: {means: undoes the last answer, like: [go back]}
skip: {means: will not answer, like: [skip this, I would rather not say]}
repeat: {means: wants it repeated, like: [say that again]}
hold_on: {means: needs a moment, like: [wait a moment]}
why: {means: asks why, like: [why do you ask]}
capabilities: {means: asks what you can do, like: [what can you do]}
person: {means: wants a human, like: [let me talk to a person]}
question: {means: asks something else, like: []}
greeting: {means: says hello, like: [hello]}
off_topic: {means: unrelated to the tasks, like: []}
