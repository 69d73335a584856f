# Kinds of English words. Apostrophes and case do not matter.

# Grammar: they are never a value, and leaving one over is no cause for doubt.
function: >-
  a an the this that these those it its it's that's there there's here i i'm i'd i'll i've me my mine myself we we're
  we'd we'll we've us our ours you you're you've you'd you'll your yours he he's she she's him her his they they're they'd
  them their is are was were be been being am do does did doing done have has had having will would shall should can
  could may might must let let's to of for in on at by with from into onto about as so and or then also too just very
  really quite all any some each both what what's which who who's whom whose when where where's how how's why
  that'll that'd it'll it'd this'll there'll than such own up out over u ur pls plz everything anything something same

# Conversation: what people wrap an answer in.
filler: >-
  please kindly thanks thank thx well oh ah um uh er erm hmm hm hey hi hello ok okay yes yeah yep sure alright now like
  want wants wanted wanna need needs needed love prefer preferred wish hope hoping think thinking thought guess suppose
  believe reckon mean meant say said go going gonna get getting got make making put set use try take pick choose give
  keep see look looking help possible able good great fine perfect nice best ideal ideally works work suit suits sounds
  right actually maybe perhaps probably sorry haha lol cool awesome excellent wonderful lovely one thing much
  around roughly approximately sharp exactly total plan planning planned interested would've again still only

negation: >-
  not no never don't doesn't didn't won't wouldn't can't cannot couldn't shouldn't isn't aren't wasn't weren't haven't
  hasn't ain't neither nor without except excluding unable
condition: if unless provided providing assuming depending depends once whether otherwise when
contrast: but however though although yet except
offset: >-
  before after earlier later sooner until till past within least most less more fewer between latest earliest prior
  following previous another other different extra plus minus double half twice
correction: >-
  actually instead rather change changed changing switch make move update modify correct correction meant mean sorry
  wrong mistake oops no nope not should reschedule alter edit fix wait prefer scratch
wrong: wrong incorrect mistake mistaken off typo misspelled misspelt change changed update fix correct edit modify different another other redo alter switch
question: what what's which who who's whom whose when where where's how how's why
auxiliary: is are was were do does did will would can could shall should may might have has am isn't aren't don't doesn't won't
subjects: i you we they he she it that this there the their your my a an
# Asking to be told something, without the form of a question.
inquiries:
  - (tell|inform) (me|us)
  - let (me|us) know
  - (to|you) (know|ask|find out)
  - (wonder|wondering|curious)
  - (give|send|show|find|get|provide) [me|us] [with] (the|their|his|her|its|your)
  - (need|want|like|have|get) (their|his|her|its|your)
  - (need|want|like|have|get|give) [me] (the|a|an) (phone|telephone|contact|address|number|price|cost|total|estimate)
  - (how|what) about the (price|cost)
conjunction: and but also so then however though although because plus

# All that may stand beside a yes without a closer look.
assent: >-
  please kindly thanks well oh ah um uh wow sounds sound looks seems work works suits want wanted like love go details
  information info much pretty now today sorry totally completely perfectly one thing ma'am sir mate buddy boss

# What a confirmation may offer that takes something away.
undoing: cancel delete remove close terminate withdraw unsubscribe erase

# A yes that may be only a way to begin a sentence.
weak_yes: ok okay okey okie k kk alright all right fine good cool nice true mhm uh huh

# Between a negation and the value that it denies: "can't come on Monday".
denial_bridge: on at in the for a an be do want need make to come free available like have mean say said go going from it of with my any
denial_leads: ["(remove|drop|delete|lose|minus)", "(take|leave) (off|out)", "instead of", "rather than", "other than", "apart from", "aside from", "(any|every) [day|time] but", "anything but", "anywhere but", "anyone but", "(all|everything) but", "anytime but", "besides"]
denial_tails: too bad wrong impossible busy unavailable incorrect
# Around a value, these leave open which value is wanted.
bound_leads: ["add", "another", "since", "was on", "before", "after", "past", "within", "between", "at least", "at most", "(more|less|fewer|later|earlier|sooner) than", "up to", "week of"]
bound_tails: ["or (later|earlier|more|less|fewer|after|before)", "at the (latest|earliest|most|least)", "(more|fewer|less|extra)"]

# Telling someone what to do with a value: "call it ...", "put down ...".
instructions: >-
  add call called name named title titled label labelled labeled list place save book mark create enter write type note
  put use pencil schedule located location held starts start starting occur happening takes taking

# With several choices at once.
adding: also add too well plus include another
every: all both each everything

# Which of two fields of one type a value is for.
first_of_two: from starting start starts begin beginning begins arrive arriving arrival since
second_of_two: to until till til through thru ending end ends return returning back leave leaving

# Small words inside a name: "Inn at the Park", "Ludwig van Beethoven".
name_joiners: of the and & at on in by for de la le del della di da du van von der den al el y bin ibn
prepositions: to under with from for at in
titles: mr mrs ms miss mx dr doctor prof professor sir madam
