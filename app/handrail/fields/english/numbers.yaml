# Counting. A field counts people if its label or its question has one of the first words.
counts_people: people persons person guests party passengers riders travellers travelers attendees diners heads pax
people: >-
  people ppl persons person guests guest adults adult children child kids kid passengers passenger riders rider
  travellers travelers attendees diners folks friends friend others more individuals individual heads pax men women
  members colleagues coworkers seats seat spots spot places tickets ticket seniors students ladies couples parents
some_people: children child kids kid friends friend other others more colleagues coworkers
speaker: me myself i
possessives: my our his her their a an
alone:
  - "(just|only) [going to be|be] (me|myself|for me|for myself|i)"
  - "(for|by) myself"
  - "(me|myself) (only|alone)"
  - "(alone|solo|on my own)"
  - "[i am|i'm] the only (one|person)"
  - "(a|1) single (person|seat|passenger|guest)"
pair: ["both of us", "a couple", "the couple", "a pair"]
companions: >-
  wife husband partner spouse girlfriend boyfriend friend son daughter mother father mom mum dad brother sister
  colleague coworker boss child kid date fiance fiancee buddy roommate guest adult baby lady cousin aunt uncle
groups: party group total family team size
# By the currencies that they can stand for.
currency_words:
  USD CAD AUD NZD SGD HKD MXN: $ dollars dollar bucks buck
  USD: usd
  CAD: cad
  GBP: £ pounds pound quid gbp
  EUR: € euros euro eur
  JPY CNY: ¥ yen
  INR: ₹ rupees
cents: cents cent pence p
counts_money: amount price cost money budget sum total payment fee salary income deposit much
words: {a dozen: "12", dozen: "12", half a dozen: "6", a couple: "2", a couple of: "2", a single: "1", none: "0"}
