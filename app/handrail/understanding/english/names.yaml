# What teaches the tagger where a name begins and ends. Each sentence is filled many times from the lists below, in
# its own case, in lower case and without punctuation. All of it is invented.
sentences:
  - "{person}"
  - "{person}"
  - "{person}"
  - "{person}."
  - "{city}"
  - "{city}"
  - "{thing}"
  - "{thing}"
  - "{thing}"
  - "{person|city|thing}, please"
  - "{person|city|thing} thanks"
  - "It's {person|city|thing}"
  - "That would be {person|city|thing}."
  - "Make it {person|city|thing} instead."
  - "No, {person|city|thing}"
  - "Sorry, I meant {person|city|thing}."
  - "Not {person}, {person}"
  - "Not {city}, it's {city}"
  - "{person|city|thing} would be good."
  - "{city|thing} sounds fine to me"
  - "How about {city|thing}?"
  - "Let's try {city|thing} {when}"
  - "Change the {label} to {person|city|thing}"
  - "The {label} is {person|city|thing}."
  - "{person|city|thing} is the {label}"
  - "I'm {person}"
  - "I am {person} and I {wish}."
  - "Hi, this is {person}."
  - "Hello, {person} here"
  - "{person} speaking"
  - "My name is {person}"
  - "My name's {person}, and my number is {digits}."
  - "{person} is my name"
  - "The name is {person}, {when}"
  - "You can call me {person}."
  - "I go by {person}"
  - "{person}, {digits}"
  - "{digits} {person}"
  - "I {wish} {when}, I'm {person}, {digits}"
  - "Put it under {person}."
  - "It should be under the name {person} for {count}"
  - "The booking was made by {person} {when}."
  - "I have an order in the name of {person}."
  - "Can you look up {person} for me?"
  - "It's for {person}."
  - "Is there a booking for {person} {when}?"
  - "Send it to {person}."
  - "Pay {person} {money} {when}"
  - "I owe {money} to {person}."
  - "To {person|city|thing}."
  - "My {relative} {person}."
  - "Her name is {person}."
  - "Ask {person} for {money}, please"
  - "I'd like to see {person} {when}."
  - "I {wish} with {person}."
  - "Is {person} free {when}?"
  - "Last name {surname}"
  - "{person} from {city}"
  - "I live in {city}."
  - "We're in {city}"
  - "In {city}, please."
  - "Somewhere near {city} {when}"
  - "I {wish} in {city} for {count}."
  - "From {city} to {city} {when}."
  - "I'm leaving {city} {when} and going to {city}"
  - "We arrive in {city} {when}."
  - "Look in the {city} area"
  - "{street}, {city}"
  - "{street} {city}"
  - "We are at {street} in {city}, thanks"
  - "It's {street}"
  - "{thing} in {city}"
  - "I {wish} at {thing} in {city} {when}."
  - "I {wish} at {thing} for {count}."
  - "Take me to {thing}."
  - "I'm heading to {thing} and there will be {count}."
  - "We need to get to {thing} {when}"
  - "Pick us up at {thing}, we are {count}"
  - "The place is called {thing}."
  - "Call it {thing}"
  - "I heard good things about {thing}, can you check it?"
  - "Do you have anything at {thing} {when}?"
  - "I want tickets for {thing} {when}."
  - "I'd like to visit the {thing}."
  - "It is at {thing} {when}"
  - "Find {thing} for me."
  - "Book {thing} for {count} {when}"
  - "I'm interested in {thing}."
  - "I {wish}."
  - "I {wish} {when}."
  - "Can you help? I {wish} for {count}."
  - "{when}"
  - "{when} for {count}"
  - "{when} works best, thanks."
  - "Could we make it {when}?"
  - "I'm {state}"
  - "I am {state}, please help."
  - "It's {state}"
  - "This is {state}."
  - "We're {state} {when}"
  - "{remark}"
  - "{remark}"
  - "{remark}"
  - "{remark}. {remark}"
  - "{remark}, I {wish}"
  - "{remark}, it's {person|city|thing}"
  - "{word}"
  - "{common}"
  - "{common} {common}"
  - "I {wish} with {nameless} {when}."
  - "Do you have {common} {common} there?"
  - "My {common} is {common} and I need {nameless}"
  - "Can I get {common} {common} for {nameless}?"
  - "{when} should be {common} {common}."
  - "{remark}. I want to {common} {nameless}."
  - "We have {nameless} {common} {when}, {remark}"
  - "{remark}, there is one listed under {person} for {count} {when}."
  - "I {wish} for {person} {when}"
  - "{remark}, {common} the one for {person} {when}, for {count}."
  - "{person}, {count}, {when}"
  - "I want {common} {common} near {city}, not {city}."
  - "I'd like {cuisine} food {when}"
  - "This is {person} and I {wish} {when}, {remark}"
  - "I {wish}, under {person}"
  - "Move {money} to {person} from my account."
  - "We are the {surname} family"
  - "I'm trying to find a {common} named {thing}."
  - "Tell me about {thing}"
  - "{word} please"
  - "It's for {word}"
  - "I'd like {word} {when}."
  - "Put it under {word}"
  - "{word} would be good"

lists:
  given: >-
    Aaliyah, Abdul, Adam, Adriana, Aiko, Alan, Alejandro, Alice, Amara, Amir, Ananya, Andre, Angela, Anton, Aoife, Arjun,
    Ashley, Barb, Ben, Bernadette, Bill, Björn, Bob, Brandy, Brian, Camille, Carlos, Carol, Charity, Chen, Chidi, Chloe,
    Chris, Cliff, Colleen, Craig, Daisy, Dale, Darnell, Dave, Dawn, Deepak, Delphine, Denise, Dmitri, Donna, Drew, Earl,
    Efua, Elena, Eli, Emeka, Emily, Eric, Esperanza, Faith, Farah, Fatima, Fiona, Frank, Gail, Gareth, Giulia, Gus,
    Hamza, Hana, Hank, Heather, Hiroshi, Holly, Hope, Hugo, Ibrahim, Ida, Imani, Ingrid, Isaac, Ivy, Jack, Jamal, Jane,
    Jasmine, Javier, Jen, Jin, Joe, John, José, Joy, Julie, June, Karen, Kareem, Katya, Keisha, Ken, Kim, Kwame, Lakshmi,
    Lars, Latoya, Laverne, Leah, Leroy, Liam, Lily, Linda, Lorretta, Luis, Marcus, Margaret, Maria, Mark, Marlon, Mary,
    Matt, Max, May, Mehmet, Melvina, Mia, Mike, Milo, Min, Mohammed, Myrtle, Nadia, Naomi, Nick, Nikolai, Nils, Nkechi,
    Noah, Odell, Olga, Oscar, Pat, Paul, Pedro, Penny, Pierre, Priya, Quinn, Rachel, Ravi, Ray, Renée, Rich, Rob, Rosa,
    Rose, Ruth, Sal, Sam, Sandy, Sanjay, Sean, Shanice, Sherita, Sofia, Sonny, Steve, Sue, Summer, Sung, Tamika, Tariq,
    Ted, Thabo, Theo, Tim, Tom, Tyrone, Uma, Valentina, Vernon, Victor, Vikram, Wanda, Wei, Will, Xavier, Yara, Yusuf, Zoe
  surname: >-
    Abara, Adams, Ahmadi, Alvarez, Anderson, Baker, Banks, Barzani, Becker, Bell, Bianchi, Black, Brandt, Brooks, Brown,
    Burkhalter, Campbell, Carter, Castellano, Chaudhry, Cho, Clarke, Cohen, Cook, Costa, Cruz, D'Angelo, Das, Davies,
    Day, de la Cruz, Delacroix, Diallo, Dombrowski, Dubois, Eckhardt, Edwards, Eze, Farrow, Fernandez, Fields, Fischer,
    Fitzgerald, Fox, Garcia, Gillespie, Goldberg, Gonzalez, Green, Gupta, Haddad, Hall, Hansen, Harris, Hill, Hoffmann,
    Holloway, Huang, Hunt, Ivanov, Jackson, Jankowski, Johnson, Jones, Kaplan, Kaur, Kelly, Khan, King, Kowalczyk,
    Kruger, Lam, Lambert, Larsen, Lewis, Lindqvist, Little, Long, Lopez, MacDonald, Marchetti, Martin, McAllister,
    Mensah, Miller, Moore, Morales, Murphy, Nakamura, Nguyen, Novak, O'Brien, Okafor, Olsen, Ortiz, Papadopoulos,
    Parker, Patel, Pellegrino, Petrov, Price, Rahman, Ramirez, Reed, Rice, Roberts, Rossi, Rutherford, Sato, Schmidt,
    Schwartzkopf, Shah, Silva, Singh, Smith, Smith-Jones, Stone, Sullivan, Takahashi, Taylor, Thibodeau, Thompson, Torres,
    Underwood, van der Berg, Vasquez, Walker, Wang, Ward, Weatherby, West, White, Williams, Wood, Wu, Yamamoto, Yilmaz,
    Young, Zhang, Zielinski
  title: Dr., Dr, Mr., Mrs., Ms., Doctor, Mr, Prof.
  city: >-
    Aberdeen, Accra, Albany, Albuquerque, Amsterdam, Ann Arbor, Atlanta, Auckland, Austin, Bakersfield, Baltimore,
    Barcelona, Bath, Baton Rouge, Berlin, Boise, Boston, Boulder, Brampton, Brighton, Bristol, Buenos Aires, Burlington,
    Cairo, Calgary, Cape Town, Cardiff, Cedar Rapids, Charlotte, Chicago, Cincinnati, Clearwater, Colorado Springs,
    Dallas, Dayton, Delhi, Denver, Des Moines, Detroit, Dublin, Durham, Eagle Pass, Edinburgh, Edmonton, El Paso, Eugene,
    Fairview, Flagstaff, Fort Worth, Glasgow, Grand Rapids, Green Bay, Guelph, Halifax, Hamilton, Hong Kong, Houston,
    Istanbul, Jacksonville, Kansas City, Kelowna, Kingston, Kitchener, LA, Lagos, Lake Charles, Lakewood, Las Vegas,
    Leeds, Lisbon, Little Rock, Liverpool, London, Long Beach, Madison, Madrid, Manchester, Maple Ridge, Melbourne,
    Memphis, Mexico City, Miami, Milton Keynes, Milwaukee, Montréal, Mount Vernon, Mumbai, Nairobi, Nashville,
    New Haven, New Orleans, New York, Newark, Niagara Falls, North Bay, North York, East London, NYC, Oakville, Omaha, Orlando, Oshawa, Ottawa,
    Oxford, Palm Springs, Paris, Pasadena, Perth, Philadelphia, Phoenix, Pittsburgh, Port Arthur, Portland, Reading,
    Red Deer, Reno, Richmond Hill, Rio de Janeiro, Riverside, Rochester, Rome, Salem, Salt Lake City, San Antonio,
    San Marcos, Santa Fe, Saskatoon, Scarborough, Seattle, Seoul, Sheffield, Sioux Falls, South Bend, Spokane,
    Springfield, St. Louis, St. Paul, Stoke-on-Trent, Sudbury, Tacoma, Tampa, Thunder Bay, Tokyo, Tucson, Tulsa,
    Vancouver, Vienna, Virginia Beach, Waterloo, West Covina, Wichita, Windsor, Winnipeg, York, Zürich
  quality: >-
    Blue, Golden, Royal, Little, Old, Grand, Silver, Red, Happy, Green, Lucky, Twin, Wild, Sunny, Urban, Rustic, Hidden,
    Northern, Central, Pacific, Imperial, Black, Copper, Salty, Velvet, Bella, Casa, El, La, Le, Saigon, Bombay, Kyoto
  noun: >-
    Dragon, Oak, Harbor, Lantern, Willow, Fox, Anchor, Meadow, Lotus, Bridge, Spoon, Pine, Canyon, Heron, Maple, Orchid,
    Creek, Ridge, Crown, Fig, Tiger, Moon, Star, Valley, Summit, Pearl, Barrel, Olive, Bay, Horizon, Fiore, Sol, Taqueria
  venue: >-
    Cafe, Grill, Bistro, Kitchen, Restaurant, Bar, Diner, Hotel, Inn, Suites, Lodge, Resort, Apartments, Towers, Village,
    Commons, Clinic, Dental, Medical Center, Hospital, Salon, Spa, Studio, Gym, Theatre, Cinema, Arena, Stadium, Museum,
    Gallery, Library, Park, Gardens, Zoo, Station, Airport, Market, Mall, Plaza, Hall, Club, School, Church, Bank, House
  coined: >-
    Zazie, Kokoro, Nopalo, Terzetto, Vesuvia, Osaka Ya, Pho Hoa, Tamarindo, Brasa, Lumina, Avanti, Mezzaluna, Sakura,
    Oaxaca Mia, Trestle, Junoon, Delfino, Akiko, Marzano, Ikea, Walmart, Starbucks, Hilton, Marriott, Costco, Heathrow,
    JFK, Wembley, Hamlet, Jurassic World, The Lion King, Toy Story, Pink Floyd, Swan Lake, Bread & Butter, Fish and Chips Co,
    Studio 54, Pier 39, 7 Seas, Three Sisters, Five Guys, Ruby Tuesday, Sunday Kitchen, Gone with the Wind, Inn on the Lake
  wish: >-
    need a table, want to book a room, would like an appointment, need a ride, want to order something, have a question,
    need someone to come out, want to make a reservation, am looking for a dentist, need to see a doctor, want a haircut,
    would like to pay a bill, need a technician, want to rent a car, want to send money, need to change my booking,
    would like to sit outside, want to cancel, need a quote, have a leak, want two tickets, need to add an event,
    need a plumber, want a place to stay, would like a viewing, need a refund, want Italian food, need an Uber
  when: >-
    tomorrow, today, tonight, on Monday, on Tuesday, next Wednesday, this Thursday, Friday, on Saturday at noon,
    Sunday morning, on March 3rd, on the 14th of April, May 5, in June, on 21 August, December 12th, at 7 pm, at 6:30,
    at 10:15 AM, in the evening, at half past six, in 3 days, the day after tomorrow, next week, on Jan 9, at 5 PM, later
  count: two, 4 people, three adults, one person, 6, a party of five, two of us, 2 guests, ten, just me, me and my wife
  money: $40, 25 dollars, two hundred bucks, £15, some money, the rest
  digits: 555-0142, (202) 555-0171, 613 555 0108, 07700 900123, 3125550186
  street: 14 Elm Street, 902 Harbour Rd, 7 King St West, 2200 Lakeshore Boulevard, 31 Mill Lane, 450 5th Avenue
  label: name, place, city, location, destination, venue, title, one I want, recipient, address, person
  cuisine: Thai, French, Lebanese, Korean, Peruvian, Greek, Ethiopian, Cajun, Sicilian, Nordic
  relative: friend, brother, sister, mom, colleague, landlord, son, neighbour
  state: >-
    not sure, busy, late, ready, confused, sorry, in a hurry, fine, good, tired, freezing, stuck, locked out, back, here,
    new here, a customer, the owner, the tenant, looking, calling about a bill, interested, done, broken, leaking,
    urgent, ridiculous, cold, soaked, away, at work, on my way, outside, available, free, flexible, worried, desperate,
    allergic, vegetarian, pregnant, disabled, driving, waiting, wrong, correct, private, too expensive, annoyed, hungry,
    running behind, overflowing, blocked, unsure, all set, out of town, home, sick, lost, thinking, okay, embarrassed
  word: >-
    outside, indoors, heating, electrical, gardening, cleaning, delivery, pickup, checking, savings, large, small, medium,
    economy, business, cash, credit card, anything, whatever, nothing, something else, dinner, lunch, a birthday, work,
    the usual, the cheapest, a booth, the patio, vegan, repairs, maintenance, billing, support, anywhere, anyone, nobody,
    someone, my account, my name, my husband, the same, both, either, asap, hello, test, hmm, lol, oops, what, wow, outdoor
  nameless: >-
    there, here, him, her, them, it, that one, this place, that place, the same place, somewhere nearby, someone else,
    my boss, my mother, a friend, the doctor, that person, us, me, home, the office, the {common}, that {common},
    this {common}, a {common}, my {common}, a {common} {common}, some {common}, the {common} {common}, {common}
  remark: >-
    Yes, No, Sure, Okay, Thanks, Great, Perfect, Hello, Hi there, Good morning, Hold on, Never mind, Go back, Start over,
    That's right, That is wrong, Sounds good, Not really, Why do you ask, What can you do, How much is it, Please hurry,
    I don't know, Let me check, Say that again, One moment, Excuse me, Of course, Nope, Yep, Alright, Actually, Wait,
    Cancel that, Any day is fine, The tap drips, The door is stuck, My screen cracked, Do you have parking, Tell me a joke,
    What is their address, Is it far, Are there other options, I already told you, Can I speak to someone, Will do,
    Mark it as done, Bill me later, Hope that helps, May I ask why, Book it, Reserve it, Schedule it, Transfer it,
    Check again, Try later, Keep it, Sorry about that, Confirmed, Correct, Awesome, Nothing else, See you, Goodbye,
    Do they speak Spanish, I need WiFi, The TV is dead, OK, Shared is fine, Works for me, Unfortunately not, Absolutely

# How the lists make up names. A title belongs to the name that it stands before.
names:
  person: ["{given}", "{given}", "{given} {surname}", "{given} {surname}", "{given} {surname}", "{title} {surname}",
           "{title} {given} {surname}", "{given} {given} {surname}", "{given} J. {surname}", "{given} {Common}", "{given} {Common}", "{surname}"]
  surname: ["{surname}"]
  city: ["{city}"]
  thing: ["{quality} {noun}", "The {quality} {noun}", "{quality} {noun} {venue}", "{noun} {venue}", "{given}'s", "{surname}'s {venue}",
          "{coined}", "{coined}", "{coined} {venue}", "{city} {venue}", "{venue} {coined}", "{noun} & {noun}", "{venue} of {city}",
          "{surname} {venue}", "{noun} and {noun} {venue}", "{coined} {noun} {venue} {city}", "{venue} at {noun} {venue}",
          "{Common} {Common}", "{Common} {venue}"]
