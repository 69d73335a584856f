# Model-written wordings, by the question that they answer and by what they must mean. It is Wednesday, 6 January 2027.
# `a=b` is a value, `a?` a question about it, and `not x` anything but x. A message after `|` is another wording.

start:
  start Visit: "I need service | can someone come fix my stuff | hi, I'd like to book a repair | something is broken at my house | need a technician"
  start Visit, service=Plumbing: "I need a plumber | my kitchen drain is blocked | hello there, got a leak under the sink | Good morning. My neighbour Linda recommended you. I need a plumber"
  start Visit, service=Electrical, date=2027-01-08: "can an electrician come on Friday?"
  start Visit, service=HVAC, urgent: "our furnace died and it's an emergency"
  start Visit, name=Priya Nair, phone=+16135550108, service=Plumbing: "This is Priya Nair on 613-555-0108, I need a plumber to come out"
  start Stay, check_in=2027-02-05, check_out=2027-02-09: "I need a room, check in on Feb 5, out on the 9th | book a hotel from 5 February to 9 February | a hotel room for the 5th to the 9th of February"
  start Stay, guests=3, rooms=2: "I'd like to book 2 rooms for 3 guests | need a hotel for three people, two rooms"
  start Coach, origin=Denver, destination=Boise: "I need a bus from Denver to Boise | bus ticket to Boise from Denver please"
  start Stay, start Coach: "I need a hotel room and also a bus ticket"
  start CancelOrder: "cancel my order | I'd like to cancel something I bought"
  greeting: "hi | Hello! | good morning | hey there"
  small_talk: "how are you? | are you a robot? | who am I talking to"
  capabilities: "what can you do | help | what sort of things do you help with?"
  off_topic: "will it snow tomorrow? | who won the hockey game | write me a haiku about cats | what's the population of Peru | give me a recipe for pancakes"
  person: "agent | I want to speak to a human | get me a real person please"
  cancel: "bye | never mind"
  not start: "asdfgh | ok | 12345 | thanks"
  start Visit, service=Plumbing, name=Luis Ortega, phone=+19055550110, city=Markham: "I need a plumber\nName: Luis Ortega\nPhone: 905 555 0110\nCity: Markham"
  not clarify: "416 555 0000"

Visit name:
  name=Dana: "Dana | dana | it's Dana | I'm Dana | this is dana | call me Dana | Dana here | my name's Dana. | sure, it's Dana | hi im dana"
  name=Will Power: "Will Power"
  name=Dawn Friday: "Dawn Friday"
  name=Hope: "Hope | my name is Hope"
  name=June Carter: "June Carter | june carter"
  name=Mary-Jane O'Hara: "Mary-Jane O'Hara | mary-jane o'hara"
  name=Ludwig van Dijk: "ludwig van dijk"
  name=Oluwaseun Adebayo: "Oluwaseun Adebayo | the name is oluwaseun adebayo"
  name=José Núñez: "José Núñez"
  name=李明: "李明 | My name is 李明"
  name=Tom: "not Tim, Tom | it's Tom, not Tim"
  name=Kim, phone=+14165550134: "Kim 416 555 0134 | 4165550134 kim | kim, and you can reach me at (416) 555-0134 | name: Kim phone: 416.555.0134 | Kim four one six five five five zero one three four | It's Kim and my cell is 1-416-555-0134"
  phone=+14165550134: "my number is 416-555-0134 | 416/555/0134 | area code 416 then 555 0134 | my cell is 416-555-0101 sorry 416-555-0134 | +1 416 555 0134 | 416–555–0134"
  phone?: "555 0134 | 41655501"
  urgent: "I'm desperate, hurry up | it's urgent"
  why: "why do you need my name? | what for | what are you going to do with my number | is that really necessary?"
  hold_on: "one sec | just a moment please | let me look it up | hang on"
  not name: "I'm freezing | I am not comfortable with that | this is taking forever | I'm a new customer | I'm back | what? | no | I'd rather not say | Plumbing | it is leaking everywhere | I'm here | Good question | I forgot | brb doorbell | Just Browsing | my name is private | my name is none of your business"
  name=Grace Kim: "first name Grace last name Kim | my first name is grace and my surname is kim"
  name=Peter: "my name is um peter | my name is peter | i am peter"
  name=Bill: "my name's bill"

Visit address:
  address=42 Wallaby Way, city=Sydney: "42 Wallaby Way, Sydney | 42 Wallaby Way Sydney | it's 42 Wallaby Way in Sydney | I live in Sydney, at 42 Wallaby Way"
  address=7 king st w, city=Hamilton: "7 king st w, hamilton | 7 king st w hamilton"
  address=1200 Bay St Apt 4B, city=Toronto: "1200 Bay St Apt 4B, Toronto"
  address=300 Yonge Street, city=North York: "300 Yonge Street, North York | 300 Yonge Street North York"
  address=15 Elm Avenue, city=Guelph: "15 Elm Avenue, Guelph, ON N1H 2K3 | 15 Elm Avenue, Guelph, Ontario"
  address=77 Lakeshore Blvd E, city=Toronto: "77 Lakeshore Blvd E Toronto"
  not city: "the same city"
  city?: "jjjkl"
  address=221B Baker Street: "221B Baker Street"
  address=9 May Road: "9 May Road"
  address=55 Garden Lane: "55 Garden Lane"
  address=10 Second Avenue: "10 Second Avenue"
  address=4500 Lakeshore: "4500 Lakeshore"
  city=Thunder Bay: "Thunder Bay | we're in thunder bay"
  name=Sara: "its Sara without the h | sorry, my name is spelled Sara | actually it's Sara, not Sarah | my name is Sara"
  phone=+14165550177: "oops wrong number, it's 416-555-0177"
  address=19 cedar lane, city=North York: "um it's 19 cedar lane north york"

Visit service:
  service=Plumbing: "plumbing | a plumber please | plumer | my tap won't stop dripping | the pipes burst | it's not electrical, it's plumbing"
  service=HVAC: "hvac | the AC isn't cooling | no heat in the house | heating | my thermostat is acting up"
  service=Electrical: "electrical, not plumbing | I don't need a plumber, I need an electrician | electrcal | the lights keep flickering"
  service=Landscaping: "lawn mowing | trim the hedges | landscape"
  service?: "plumbing or electrical | the furnace has a leak"
  not service: "not plumbing | anything but electrical | roofing the garage with solar panels?? no idea | I don't know | qwerty"

Visit job:
  job=It stopped working on Monday at 5pm: "It stopped working on Monday at 5pm"
  job=Cancel the old timer and fit a new one: "Cancel the old timer and fit a new one"
  job=no hot water: "no hot water"
  job=it won't stop running: "it won't stop running"
  job=I don't know what's wrong with it: "I don't know what's wrong with it"
  job=help with the back door: "help with the back door"
  job=the pump needs a restart every hour: "the pump needs a restart every hour"
  cancel: "cancel | forget it"
  go_back: "go back"
  person: "can I talk to a human"
  why: "why do you need to know"
  service=Electrical: "sorry, wrong service, I need electrical"
  job=They fitted the wrong date stamp: "They fitted the wrong date stamp"
  restart: "wipe everything and restart"
  not job: "1"

Visit date:
  date=2027-01-07: "tomorrow | tmrw | tomorow please | Thursday | tomorrow morning | how about tomorrow? | the 7th | not today, tomorrow | in one day"
  date=2027-01-08: "Friday | this friday | fri | in two days | day after tomorrow | Jan 8 | 8 January | the eighth | Friday the 8th | firday | I can't do Thursday but Friday works | Thursday, no wait, Friday | Friday if possible | yes Friday | why not Friday | no need for a human, friday is fine"
  date=2027-01-11: "Monday | next Monday | monday next week | 2027-01-11 | January eleventh | not Sunday, Monday | Monday, not Sunday"
  date=2027-01-13: "a week from today | in a week | 13/01 | 1/13 | 01/13/2027 | Wednesday the 13th | next wednesday"
  date=2027-01-14: "a week from tomorrow | a week on Thursday"
  date=2027-01-21: "the twenty first | January twenty-first | 21st"
  date=2027-01-31: "the end of the month"
  date=2027-02-01: "the first Monday in February | the first of next month | feb 1st"
  date=2027-01-10: "two days after Friday | the day before Monday"
  date=2028-01-02: "January 2"
  date=2027-01-06: "today | right now"
  date?: "next week | 02/03 | Monday or Tuesday | April 31 | Friday the 9th | after the 12th | before Friday | sometime in March | Friday if it isn't raining"
  not date: "not Monday | I can't do Friday | Tuesday doesn't work | anything except tomorrow | I'm away on Friday | what does it cost on Sunday? | cancel my booking for Friday | my last visit was on Monday"
  cancel: "cancel | stop | forget about it | I don't want to do this anymore | I changed my mind, cancel everything | let's not bother | no thanks, bye | please cancel this request | you know what, I'll fix it myself. bye"
  not cancel: "cancel my booking for Friday | don't cancel | can I cancel later? | what's your cancellation policy | the leak won't stop | I don't want to cancel"
  restart: "start over | can we begin again | let's start from scratch"
  go_back: "go back | previous question please | can I change my last answer"
  repeat: "what? | sorry? | say that again | come again? | I didn't get that | what was the question again"
  hold_on: "hold on | give me a minute | let me check with my husband | wait | one moment, checking my calendar | brb"
  person: "operator | let me talk to someone | is there a human there | I want your manager"
  question: "how much will it cost? | do you work weekends? | do you guys take Visa"
  off_topic: "what's the weather like on Friday | tell me a joke | who is the prime minister"
  small_talk: "hope you're having a good day today"
  frustrated: "this is ridiculous | ugh so annoying"
  start Stay: "actually I need to book a hotel room first"
  date=2027-01-08, start Coach: "Friday, and I also need a bus ticket"
  change address: "the address is wrong | I need to change my address"
  service=Electrical: "sorry I meant electrical | can you change the service to electrical"
  city=Ottawa: "actually I'm in Ottawa | change the city to Ottawa"
  not off_topic: "depends on the weather | I'd like a day when it isn't snowing"

Visit opening:
  opening=09:00: "the first one | 1 | first | 9am | nine | Ana | the earliest | 9:00 with Ana | option 1 | number one | 9 o'clock please | I have time at 9 | can I have Ana at 9"
  opening=11:30: "second | the secnd one | 9 is too early, 11:30 | the middle one | 11:30 | eleven thirty | half past eleven | Raj please | 2 | with raj | not Ana, Raj"
  opening=14:00: "the last one | 2 pm | at 2 | the afternoon one | 14:00 | 3 | Lee | the latest you have | third option | two o'clock"
  opening?: "5pm | in the morning | not the first one | option 7 | Ana or Raj | I have the dentist at 9 | we have a meeting at 2"
  date=2027-01-14: "what about Thursday the 14th instead | can we do January 14?"
  not opening: "none of those | do you have anything else | whichever is cheapest?"
  not address: "not the 9, the one after"

Visit confirmation:
  yes: "yes | Yep! | sure | ok | sounds good | book it | go ahead | perfect, thanks | that's right | yes please | do it | looks good to me | correct | yeah that works | all good | absolutely | confirm | yess | please book it | great, see you then | that's fine | y | lgtm | yes, 9am is fine | yes Tuesday is good | you bet | yes thanks bye | I confirm | let's do that | Yes, go ahead and book that for me | no changes, go ahead | yse | works for me | sure, why not | yes, that sounds smashing | that should be fine | yes ma'am | yes sir | mm hmm yes go ahead and book that thank you | Confirmed. Many thanks for your help | okey dokey | yeha | yes, if you would | um yes | book | book me in | make the booking | I'm good with that | Yes please, sorry for the hassle"
  yes, question: "yes, how long will it take? | Great. Do I need to be home? | yes and please tell me the price | Okay. What's your phone number?"
  no: "no | nope | that's not right | no thanks | that's wrong | not quite | don't book it | something's off"
  not yes: "yes but not yet | yes if he's on time | ok, as long as it's free | yes, provided it's Ana's brother | maybe | I guess, not sure | ok let me think | okay I'll think about it | yes, but can it be earlier | sure, after I check with my wife | yes no | yeah right | is that ok? | ok? | fine, but I want a discount | yes, unless it rains | yes, and send a second technician | that's not fine | right, so what now | good morning | ok hold on | yes but | sounds good, one question first | yes and cancel my other booking | I didn't say yes | yes to the date, no to the time | great, another mistake | ok I'll call back later | yes in the afternoon | should I say yes? | 👎 | yes 👎 | correct the date | I would like to think it over | yes, only with a warranty | fine whatever, forget it | good question | ok but how much | yes please don't | right now I can't | my wife said yes but I'm not sure | sure, when pigs fly | yes, for next year | yes, make it two | ok so how much is it | alright, what's the fee | the date is fine | she said yes | yes to the time | yes and | I am here | ok, good to know | hmm ok | fine I guess | ok bye | yes, I need to know the price first | yes can you do it for free | yes? I think | sure, what's the price first | ok, and bring a ladder | yes, that's terrible | yes that is expensive | yeah, that's useless | Yes please. If it's free, that is. | is it free? then yes | is Ana coming? in that case go ahead | right um so the thing is | ok so what I | sure, if it's still available | booking | the visit | service | repair | the job | arrangements | the deal | reservation | correct it | you sure | yes and the sink too | please confirm the details | I'm good | I'm good thanks | I'll do it myself | yes I | yes hello | yes sorry, who is this | I'll book it | book it again | book it too | did you book it | book it tomorrow | ok... | yes and the drain too | Alright, I'll book it myself online | You're all right, love | Alright, as you were | Yeah, I work Tuesdays | Yep, checking my diary | Yes, well, um | Fine thanks, and you? | Sounds good, I'll let you know | Yes I need the uh | Right, that's short | ok, that's steep | right, that's enough"
  date=2027-01-13: "no, the 13th | make it Wednesday the 13th | yes but on January 13 | move it from the 12th to the 13th | change the date to jan 13 | January 13 instead of January 12"
  opening=11:30: "11:30 instead | can I have Raj | make it the second one | yes but at 11:30"
  name=Dana Reyes: "my name is Dana Reyes | no, it's for Dana Reyes | change the name to dana reyes"
  phone=+14165550177: "use 416 555 0177 | the number should be 416-555-0177"
  address=99 Oak Road: "no it's 99 Oak Road | wrong address, 99 Oak Road"
  job=replace the shower head: "change the job description to replace the shower head"
  change date: "wrong day | can I pick a different date | not Tuesday | the date isn't right | the date"
  change opening: "I want a different time | the time is wrong"
  change name: "you got my name wrong"
  not cancel: "Yes. Is it free? Otherwise forget it | cancel if it costs extra"
  cancel: "cancel | no, cancel it | forget the whole thing | cancel the booking"
  not no: "Tuesday at 9 it is, thanks"
  not change: "Ana"

Stay hotel:
  hotel=The Red Lion: "The Red Lion"
  hotel=Premier Inn: "Premier Inn | Premier Inn please | I'd like to stay at Premier Inn"
  hotel=premier inn: "premier inn | i want the premier inn"
  hotel=Motel 6: "Motel 6"
  hotel=Four Seasons: "Four Seasons | it's the Four Seasons"
  hotel=Holiday Inn Express, guests=2: "Holiday Inn Express for two people"
  hotel=Ibis, check_in=2027-01-08: "Ibis, arriving Friday"
  not hotel: "I'm not sure yet | which ones do you have? | hold on | never mind | yes"

Stay check_in:
  check_in=2027-04-03: "03/04 | 3 April"
  check_in=2027-01-15, check_out=2027-01-18: "15th to 18th | from the 15th until the 18th | out on the 18th, in on the 15th | January 15 to 18 | arrive Friday the 15th and leave Monday | January 15-18"
  check_out=2027-01-18: "we leave on the 18th | checkout is January 18"

Stay guests:
  guests=4: "4 | four | there are four of us | 2 adults and 2 children | me, my wife and our two kids | party of four | not 3, 4 | myself and three friends | two couples | me, wife and 2 kids"
  guests=1: "just me | one | only myself"
  guests=2: "my husband and I | the two of us | me plus one"
  guests=5, rooms=2: "5 people in 2 rooms | two rooms for five"
  guests?: "4 or 5 | 2.5 | more than 4"

Stay breakfast:
  breakfast=True: "yes | yes please | sure, why not | I'd love breakfast | that would be lovely"
  breakfast=False: "no | no thanks | no breakfast | I don't need it | without breakfast | we'll pass"
  not breakfast: "maybe | how much is breakfast? | only if it's free"

Stay arrival:
  arrival=18:30: "6:30 | 6.30pm | half past six | six thirty | 1830 | 18:30 | around 6:30 in the evening | half six | 630pm"
  arrival=12:00: "noon | 12 | midday"
  arrival=09:45: "quarter to ten | 9:45 am | 09:45"
  arrival=21:00: "9 pm | nine at night | 21h | 9 in the evening"
  arrival?: "25:00 | in the evening | 6 or 7"

Stay email:
  email=jo.lee@example.com: "jo.lee@example.com | it's jo.lee@example.com. | jo dot lee at example dot com | my email is jo.lee@EXAMPLE.com"
  email?: "jo@example"
  skip: "skip | no | I don't have one | I'd rather not say | none"

Stay confirmation:
  guests=3: "we'll be three people | change the number of guests to 3"
  rooms=2: "make it 2 rooms"
  check_out=2027-01-20: "can we check out on the 20th | stay until the 20th"
  breakfast=False: "no breakfast actually | we don't want breakfast"
  hotel=Grand Central: "change the hotel to Grand Central | actually I'd prefer Grand Central"
  not yes: "rooms | the hotel | breakfast | reservation"

Coach origin:
  origin=Reno: "Reno | from reno | I'm leaving from Reno"
  origin=Reno, destination=San Diego: "Reno to San Diego | to San Diego from Reno"
  destination=Tulsa: "I'm going to Tulsa"

Coach fare:
  fare=Economy extra: "economy extra"
  fare=Economy: "economy please | econmy"

Coach budget:
  budget=45.5: "45.50 | $45.50 | 45.5 dollars"
  budget=1200: "1,200 | twelve hundred | one thousand two hundred bucks | 1.2k"

CancelOrder reason:
  reason=wrong size: "wrong size | it's the wrong size"
  reason=found it cheaper elsewhere: "found it cheaper elsewhere | I found it cheaper elsewhere"

CancelOrder confirmation:
  yes: "yes | yes, cancel it | yes please cancel the order | cancel it | please cancel it | yes cancel | cancel my order please | go ahead | yes, thanks | Please cancel"
  not cancel: "cancel it"
  no: "no | no, don't cancel it | no keep it"
  not yes: "cancel | cancel that | cancel the cancellation | yes please send it | order it | confirm my order | go ahead with the order | ok leave it | that's ok, I'll leave it | ok stop | great see you then | don't cancel it | cancel it? | cancel it if there's no fee | I might cancel it | I'll cancel it | Yes, I'll be there | Correct, I want it to go ahead | It's fine, really"

Shop order:
  order=AB-12345: "AB-12345 | it's ab-12345 | ab12345 | AB 12345 | A B one two three four five | order #AB-12345, thanks"
  order?: "AB-123 | 123456"
  order=AB-12345, bought=2027-01-04: "AB-12345, it came on Monday"
  not terms: "AB-12345 and I accept the terms"

Shop bought:
  bought=2026-12-20: "December 20 | the 20th | 12/20"
  bought=2027-01-02: "January 2 | the 2nd | Saturday | four days ago"
  bought=2027-01-06: "today | January 6"

Shop paid:
  paid=12.5: "$12.50 | 12.50 | twelve dollars fifty | 12 dollars and 50 cents"
  paid=0.75: "75 cents"
  paid?: "£12 | 12.505 | twenty euros"

Shop extras:
  extras=['box', 'tape']: "a box and tape | box, tape | box and tape but no bubble wrap"
  extras=['bubble wrap']: "just bubble wrap | bubble wrap"

Shop things:
  things=desk lamp + red mug: "the lamp and the red mug | 1 and 3 | the first and the last | all but the blue one"
  things=blue mug + red mug: "the mugs | both mugs"
  things=desk lamp + blue mug + red mug: "all of them | everything"
  things?: "the mug"
  things=desk lamp, reason(desk lamp)=damaged: "the lamp, it's broken"

Shop reason:
  reason=damaged: "it's broken | damaged"
  reason(desk lamp)=damaged, reason(blue mug)=wrong size: "the lamp is broken and the blue mug is too small"
  reason(desk lamp)=unwanted, reason(blue mug)=unwanted: "both are unwanted"

Shop terms:
  terms=True: "yes | I accept | yes, I accept the terms"
  terms=False: "no | I don't accept the terms"
  not terms: "what are the terms? | the terms | yes but not the fees | send me the terms"

Shop confirmation:
  things=blue mug: "remove the lamp | not the lamp | only the blue mug"
  things=desk lamp + blue mug + red mug: "add the red mug | the red mug too"
  reason(blue mug)=wrong size: "actually the blue mug is the wrong size | the blue one is too big"
  extras=['box', 'tape']: "add tape | also some tape please"
  extras=['tape']: "tape instead of the box"
  yes: "yes | yes, the lamp and the blue mug"
  not yes: "the order | things | reason | extras"
