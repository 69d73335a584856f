name: Coach
description: Buy a coach ticket
examples: [I need a bus ticket, Get me a seat on the coach, When is the next bus to the coast?, I want to travel by coach, Buy bus tickets]
fields:
  origin: {type: city, label: departure city, ask: Where are you leaving from?}
  destination: {type: city, ask: Where are you going?}
  fare: {type: choice, ask: Which fare?, choices: [Economy, Economy extra, Flexible]}
  budget: {type: number, ask: How much do you want to spend?}
start: buy
nodes:
  buy:
    actions:
      - collect: [origin, destination, fare, budget]
      - confirm: "{{ origin }} to {{ destination }}. Shall I buy it?"
