name: CancelOrder
description: Cancel an order
examples: [Cancel my order, I don't want the parcel that I ordered, Stop my purchase from shipping, I ordered something by mistake, Please call off my order]
fields:
  reason: {type: text, ask: What is the reason?}
start: cancel
nodes:
  cancel:
    actions:
      - collect: reason
      - confirm: Shall I cancel the order?
