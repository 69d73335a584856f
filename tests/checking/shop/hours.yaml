name: Hours
description: Tell the opening hours
examples:
  - When are you open?
start: tell
nodes:
  tell:
    actions:
      - say: From nine to five.
