# What people say besides values. `phrases` are matched word for word: (a|b) is a choice and [a] is optional.
# `examples` teach the sentence model the same meanings, for wordings that no phrase has.

yes:
  phrases:
    - (yes|yse|ye|yeh|yas|lgtm|yeah|yea|yep|yup|yah|ya|yess|yessir|aye|y|mhm|mm hmm|mm hm|mmhmm|yeha|yaeh|okey dokey|okie dokie|uh huh|affirmative|ok|okay|okey|k|kk|okie|alright|all right|sure|👍|👌|✅|✔)
    - (correct|right|exactly|precisely|absolutely|definitely|certainly|indeed|totally|agreed|confirm|confirmed|approved|approve|deal|bingo|true)
    - (perfect|great|good|fine|excellent|awesome|wonderful|fantastic|lovely|brilliant|splendid|super|cool|nice|ideal|acceptable|accurate|terrific|beautiful|amazing|superb|marvelous|fabulous|grand|sweet)
    - (that's|that is|it's|it is|this is|you're|you are|sounds|looks|seems|all|everything is|everything's) [all|about|exactly|quite] right
    - (that's|that is|you got|you've got|you have|you nailed|nailed) it
    - (that|this|it) (works|suits me|will work|would work|should work|will do|would do|should do|checks out)
    - (that'll|it'll|that'd) (work|do)
    - (i'm|i am) (good|fine|ok|okay|alright|all right) with (that|it|this)
    - (works for me|suits me|all set|on point|spot on|right on|of course|for sure|by all means|sure thing|why not|you bet|i agree|i accept|i do|i would)
    - (go ahead|go for it|do it|do that|please do|let's do it|let's go|proceed|make it so|make it happen|lock it in|sounds like a plan|good to go)
    - "[that's|that is] [exactly|just] what i (want|wanted|need|asked for|said|meant)"
    - (no problem|no problems|no worries|not a problem|no objection|no objections|no changes|no complaints|nothing to change|i don't mind|i do not mind|i don't see why not)
  examples:
    - Yes, all of that is correct
    - That's what I asked for
    - Book it
    - Go on and submit it
    - Send it through
    - Place the order
    - I'm happy with that
    - Those details are right
    - You have everything right
    - That suits me very well
    - That would be wonderful
    - It all looks in order
    - Please finalize it
    - Sign me up
    - I'll take it
    - Put it in the diary
    - That's the one
    - Couldn't be better
    - Sounds like just what I need
    - Yes that sounds amazing
    - Count me in
    - Put me down for it
    - See you then
    - The information is accurate
    - I'm on board with that
    - I am ready to continue with it
    - Yes, make the reservation
    - Schedule it please
    - That is satisfactory
    - Works well for us

no:
  phrases:
    - (no|nope|nah|naw|nay|n|negative|wrong|incorrect|false|👎|❌|uh uh|no way|i disagree|no good)
    - (absolutely|definitely|certainly|of course|probably|rather|afraid) not
    - not (really|quite|exactly|at all|that|this)
    - (i|we) (don't|do not) think so
    - correct (it|that|this)
    - (none|neither) [of (those|them|these)]
    - (i|i've|i have) changed my mind
    - (doesn't|does not|won't|will not|don't|wouldn't) (work|suit|do)
  examples:
    - That isn't what I said
    - You got it wrong
    - There's a mistake in there
    - That doesn't look right
    - I'm not happy with that
    - Something is off
    - Don't book that
    - I'd rather not
    - That won't be possible for me
    - You misunderstood me
    - I need to change something
    - I would prefer not to
    - That is unacceptable
    - None of those suit me
    - I'll pass

# Neither a yes nor a no.
hedge:
  phrases:
    - (maybe|perhaps|possibly|probably|might|unsure|dunno|idk|almost|nearly|mostly|kind of|sort of|kinda|sorta|depends|partly|yeah right)
    - (not|not so|not too|not quite|not really|not entirely) (sure|certain)
    - (don't|do not) know
    - (i guess|i suppose|i think|i see|noted|good to know|interesting|hmm|hm|hmmm|whatever|if you say so|if i must|i hope|hopefully)
    - (i'm|i am) (good|fine|ok|okay|alright|all right|all set)
    - (you're|you are) (all right|alright|ok|okay|fine)
    - (i'll|i will|we'll) let you know
    - (that's|that is) (enough|mine|soon)
    - (as you were|i work|we work|you sure|are you sure|i'll do it|i will do it|i got it|confirm the details)
    - (no idea|the thing is|just browsing|just looking|close enough|in theory|in principle|for now)
  examples:
    - I can't decide
    - I have my doubts
    - I'm on the fence
    - I'm still deciding
    - Hard to say
    - I haven't made up my mind

# A wish that a yes cannot stand beside.
amend:
  phrases: []
  examples:
    - Can you make it earlier?
    - Could we do another day?
    - I'd like something cheaper
    - Add one more
    - Please send somebody else
    - Make sure it's on the ground floor
    - Put it on my other card
    - Use my work address
    - Can we push it back a bit?
    - Take the last item off
    - I want a bigger one
    - It has to be a window seat
    - Bring it forward an hour
    - My sister is coming as well
    - Swap it for the blue one
    - I need it to be free of charge
    - Can you give me a discount?
    - Only with a guarantee
    - As long as it's cheap
    - Make it the afternoon
    - The spelling is off
    - Subject to my manager's approval
    - Have them come round the back
    - Can you also book a second one?
    - Is there anything sooner?

cancel:
  phrases:
    - (cancel|abort|quit|exit|stop|end|nevermind|never mind|nvm)
    - (forget|scrap|drop|leave) (it|this|about it|the whole thing|everything)
    - (cancel|stop|end|abort|close) (this|the|my|our) (conversation|chat|request|session|call|whole thing|process)
    - (call it off|don't bother|not bother|i give up|not interested|no longer interested|i'm done|i'm out|i'm leaving)
    - i (don't|do not) (want|need) (it|this|to do this|to continue|to go on) [any more|anymore|after all]
  examples:
    - I don't need this any more
    - I've decided not to go through with it
    - Let's just drop the whole thing
    - Forget I asked
    - I no longer want to book anything
    - I'll go somewhere else
    - Please end this conversation
    - I want to stop here
    - I'll sort it out myself
    - Let's not do this after all
    - I'll come back some other time
    - I don't want to continue
    - Call the whole thing off
    - I changed my mind, I don't want it
    - We won't be needing anyone after all
    - Scrap the request
    - I have to go, bye

restart:
  phrases:
    - (start|begin) [all|it all] (over|again|afresh|fresh|over again|from scratch|from the beginning|from the start|from the top)
    - (restart|reset|from the top|back to the beginning|back to the start)
  examples:
    - Can we start this whole thing again?
    - Wipe everything and begin again
    - Let's redo it all from the beginning
    - Clear all my answers
    - Take it from the very start
    - I want a clean slate

go_back:
  phrases:
    - (go back|back|back up|step back|undo|previous|previous question|previous step|last question|scratch that|take that back) [1|a] [step|question]
  examples:
    - Can we return to the previous question?
    - I want to change my last answer
    - Take me back a step
    - What I just told you was wrong
    - Ask me the last one again
    - Undo what I just said
    - Rewind a bit

go_on:
  phrases:
    - (try again|try it again|try that again|try once more|retry|continue|carry on|go on|keep going|resume|i'm back|i'm ready|ready|where were we|nothing)
  examples:
    - Give it another go
    - Let's pick up where we left off
    - I'm here again now
    - I have signed in again
    - Have one more try
    - Sorry to keep you waiting, let's proceed
    - I don't need a person after all

resend:
  phrases:
    - (resend|re send) [it|that|the code|the text|the message]
    - send (it|that|1|the code|me the code|the text) again
    - (send|get|have|need|want) [me] (a new|another) (1|code|text)
    - (new|another) (code|text)
    - (didn't|did not|never|haven't|have not) (get|got|receive|received) (a|the|any|my|your) (code|text|message|email|sms)
    - (didn't get|did not get|didn't receive|did not receive|never got|never received|haven't received) (it|1|anything)
    - (nothing|no code|no text) (came|arrived|has come|has arrived)

skip:
  phrases:
    - (skip|pass|next|next question|not applicable|n / a|no preference|doesn't matter|don't care|no comment|leave it blank|leave it empty|leave blank)
    - (i'd rather|i would rather|i prefer|i'd prefer|rather|prefer) not [to] (say|answer|share|tell you|give it)
    - (i|we) (don't|do not) have (1|any)
  examples:
    - Can we leave that one out?
    - I don't want to give you that
    - Move on to the next question
    - That doesn't apply to me
    - I haven't got one
    - I'm not telling you that
    - Nothing to add

repeat:
  phrases:
    - (what ?|sorry ?|excuse me ?|repeat|pardon|pardon me|come again|say again|say that again|say it again|1 more time|once more|huh|eh|what was that|what did you say|what was the question)
    - i (didn't|did not|couldn't) (catch|hear|understand) [that|you|it]
    - i (didn't|did not|couldn't) get (that|you)
    - (what do you mean|i don't understand|what are the options|what are my options|what are the choices)
  examples:
    - Could you ask me that once more?
    - Sorry, I missed that
    - What were you asking?
    - Read that back to me
    - Can you go over it again?
    - I didn't hear the question
    - Remind me what you need
    - Which ones can I choose from?
    - Run that by me again

hold_on:
  phrases:
    - (hold on|hang on|hold up|hold it|hang tight|wait|brb|be right back|bear with me|not yet|stand by|pause|not so fast)
    - "[just|give me|gimme|wait] (a|1|2|5|a few|a couple of) (sec|secs|second|seconds|moment|moments|mo|tick)"
    - (just|give me|gimme|wait|need) (a|1|2|5|a few|a couple of) (minute|minutes|min|mins)
    - (1 minute|1 min)
    - (let me|lemme|i need to|i have to|i'll have to) (check|think|look|ask|find it|double check)
    - checking (my|with)
  examples:
    - I'm just checking my calendar
    - I need to ask my wife first
    - Let me find it
    - Someone is at the door
    - I'm looking it up now
    - Give me some time to think
    - I'll get back to you in a bit
    - Let me grab my wallet
    - I have another call coming in
    - I have to look at my schedule
    - Let me talk it over with my partner
    - I'm still looking for it
    - I'll think it over
    - I want to sleep on it
    - I'll call you back later

why:
  phrases:
    - (why|what for|how come|why do you ask|why is that|what's it for|what's that for|what is it for|what is that for|what is this for)
    - why (do|would) you (need|want) [to know]
    - (why you need|do you really need|is that necessary|is that required|is it required)
  examples:
    - What do you need that for?
    - What will you do with my details?
    - Why are you asking me this?
    - I don't see why that matters
    - Is it really necessary to give that?
    - What's the reason for this question?
    - How will that information be used?
    - Why should I tell you?
    - Who gets to see my number?
    - What are you going to use my address for?
    - Do I have to answer that?

capabilities:
  phrases:
    - (help|menu|options|what can you do|what do you do|what else can you do|how does this work|what can i do here|what can i ask)
    - (what|how) can you help [me] [with]
  examples:
    - What kinds of things can you help with?
    - What services do you offer?
    - What are you able to do for me?
    - Tell me what you're for
    - What is this chat for?
    - Show me what's possible
    - List your features
    - What sort of requests do you handle?

person:
  phrases:
    - "[real|live|actual] (human|human being|agent|operator|representative|rep|supervisor|manager|customer service|customer support)"
    - (real|live|actual) person
    - (talk|speak|chat) (to|with) [a|an|the|your|some] [real|live|actual] (person|human|human being|someone|somebody|agent|operator|representative|manager|supervisor|staff|people)
    - (put me through|transfer me|connect me)
  examples:
    - Get me somebody who works there
    - I don't want to deal with a bot
    - Is there a human I can talk to?
    - Can a member of staff take over?
    - Let me speak with whoever is in charge
    - Have somebody from your team call me
    - Can an actual human help me?
    - Hand me over to your support desk
    - I'd like this escalated
    - No more robots please, a real employee
    - Put me through to reception

# It cancels, unless the message says anything else.
farewell:
  phrases:
    - (goodbye|good bye|bye|bye bye|bye for now|that's all|that is all|that will be all|nothing else)

# Politeness that looks like a condition, a negation or a time, and is none.
aside:
  phrases:
    - if [at all] (possible|available)
    - if (you|we|i|they) (can|could|may|would|please|like|have it|have that|don't mind|do not mind)
    - if (that's|that is|it's|it is|this is) [still] (ok|okay|alright|all right|fine|possible|available|free|open)
    - if (that|it) works
    - (by the way|btw|sorry for the confusion|sorry for the hassle|sorry for the trouble|sorry about that|my apologies|i have a question|i've a question|you know what|on second thought|on second thoughts|second thought|on second though|right away|no rush|no hurry|as well|after all|at all|in advance|i'm afraid|the right)

greeting:
  phrases:
    - (hi|hello|hey|hiya|howdy|greetings|yo|hi there|hello there|hey there|good morning|good afternoon|good evening|good day|👋)
  examples:
    - Hello, is anybody there?
    - Morning to you
    - Hey, nice to meet you
    - Heya

thanks:
  phrases:
    - (thanks|thank you|thank u|thx|ty|cheers|many thanks|much appreciated|appreciate it|appreciated|🙏) [a lot|so much|very much] [for your help|for the help|for your time|for that]
  examples:
    - I appreciate your help
    - That's very kind of you
    - You've been a great help
    - I'm grateful
    - Thanks for sorting that out
    - Have a nice day

small_talk:
  phrases:
    - (and you ?|how are you|how are you doing|how's it going|what's up|who are you|what are you|what's your name|what is your name|who is this)
    - (are you|is this|am i talking to) (a|an) [real] (bot|robot|human|person|machine|ai|computer)
  examples:
    - How is your day going?
    - Who am I speaking with?
    - Are you real?
    - Who made you?
    - Do you like your job?
    - How old are you?
    - You're pretty clever
    - Hope you're doing well
    - I hope your day is going nicely
    - How are things with you today?

# Asking for information about the business or the task.
question:
  phrases: []
  examples:
    - How much will it cost?
    - What's the price?
    - Is there a fee?
    - How long will it take?
    - What are your opening hours?
    - Where are you located?
    - What is their address?
    - Can you give me their phone number?
    - Tell me the total
    - I also need the contact details
    - Do you take credit cards?
    - Is there parking?
    - Do they have wifi?
    - Will I get a confirmation email?
    - What is your cancellation policy?
    - Can I cancel later?
    - Are you insured?
    - Is it wheelchair accessible?
    - What should I bring?
    - How good are the reviews?
    - When will it arrive?
    - Who will be coming?
    - Does that include tax?
    - I'd like to know whether pets are allowed
    - Is there a warranty?
    - Please send me the details
    - What kind of place is it?
    - I was wondering what they offer there
    - Do I need to be home?
    - How do I pay?
    - Are you open on holidays?
    - Do you cover my area?
    - How are they rated?
    - Is it expensive?
    - Do they serve drinks?
    - When will the money get there?
    - I need the phone number too

# Matters that no task is about, unless a graph's own examples are nearer.
off_topic:
  phrases: []
  examples:
    - What's the weather like today?
    - Is it going to rain this weekend?
    - What's the forecast?
    - Tell me a joke
    - Say something funny
    - Who won the game last night?
    - What's the football score?
    - Who will win the championship?
    - What's in the news?
    - What do you think of the president?
    - Who should I vote for in the election?
    - Write me a poem
    - Tell me a story
    - Sing me a song
    - Play some music
    - Recommend a good movie
    - What should I watch on TV?
    - What's a good book to read?
    - Give me a recipe for lasagna
    - How do I bake bread?
    - What's the capital of Australia?
    - How tall is Mount Everest?
    - Who invented the telephone?
    - When did the Second World War end?
    - How far away is the moon?
    - Explain quantum physics
    - What is the square root of 144?
    - Help me with my homework
    - Write an essay about climate change
    - Write a Python function that sorts a list
    - Translate this into French
    - Should I buy bitcoin?
    - How is the stock market doing?
    - What's my horoscope?
    - What is the meaning of life?
    - Does God exist?
    - Give me dating advice
    - How do I lose weight?
    - What do pandas eat?
    - Tell me a fun fact
    - Let's play a game
    - Who is the most famous actor?
    - What's your favourite band?
    - Where should I go on holiday?

# Getting on with the task. These keep plain statements from being taken for any of the above.
task:
  phrases: []
  examples:
    - I'd like to make a booking
    - I need some help with something
    - It's for my mother
    - I want to set up an appointment
    - Please reserve it for me
    - We will be a small group
    - It stopped working this morning
    - It's broken and making a noise
    - I'm at home all day
    - Sometime next week would be good
    - My number has changed
    - It is under my husband's name
    - I'm going downtown
    - I would like the large one
    - We live near the station
    - I ordered it last month
    - The back door is jammed
    - I have a problem with my account
    - I want to send some money
    - Can I come in on Friday?
    - Do you have anything available in the evening?
    - I prefer to sit near the window
    - Cancel my booking for Friday
    - I want to move my appointment
    - I'm a new customer
    - There is water everywhere
    - I'm looking for a place in town
    - It won't stop beeping

urgent:
  phrases:
    - (urgent|urgently|emergency|asap|as soon as possible|immediately|hurry|flooded|flooding|can't wait any longer|quickly|desperate|in a rush)
frustrated:
  phrases:
    - (frustrated|frustrating|annoyed|annoying|angry|furious|ridiculous|unacceptable|fed up|sick of|useless|upset|disappointed|waste of time|ugh|outrageous)
worried:
  phrases:
    - (worried|worrying|concerned|scared|frightened|anxious|nervous|dangerous|unsafe|panicking|terrified)
