# Everything that Handrail says by itself. A replacement may use the variables that its line uses here.

# Questions
ask_intent: What can I help you with?
clarify: "Which of these do you mean?\n{{ options }}"
clarify_one: "Is this what you'd like to do: {{ task }}?"
ask_field: What is the {{ label }}?
ask_choice: Which {{ label }} would you like?
offer_choices: The options are {{ options }}.
may_skip: You can also say "skip".
confirm_also: "({{ values }})"
may_choose_several: You can name more than one.
ask_change: What would you like to change?
ask_retry: Shall I try again?
or_word: or

# Values
noted: Okay, {{ value }}.
value_ambiguous: Do you mean {{ options }}?
value_unsure: "Just to be sure: {{ value }} for the {{ label }}?"
value_impossible: That doesn't look like a valid {{ label }}.
value_vague: I need the exact {{ label }}.
not_offered: That isn't one of the options.
no_options: Sorry, nothing is available for that.
change_declined: I can't change that here, because it has already gone through.

# Repair
not_understood: Sorry, I didn't catch that.
need_plain_yes: I haven't gone ahead yet, because I need a clear yes or no.
stale_answer: Our messages crossed, so let me check.
offer_person: If you'd rather, say "talk to a person".
offer_cancel: If you'd rather not go ahead, say "cancel".
hold_on: Of course, take your time.
why: "I need it for this request: {{ task }}."
why_confirm: I check the details with you before anything is done.
cannot_skip: I do need that to go on.
nothing_to_go_back_to: We're at the first question.
restarted: Okay, let's start again.
capabilities: "Here is what I can do:\n{{ tasks }}\n"
cannot_answer: I don't have an answer to that here.
greeting: Hello!
thanks: You're welcome.
small_talk: I'm an automated assistant, and glad to help.
acknowledged: Okay.
switched: Sure, we'll come back to the other request afterwards.
resumed: "Now, on to your other request: {{ task }}."

# Empathy
urgent: I understand that this is urgent, so I'll be quick.
frustrated: I'm sorry for the trouble. Let's get it sorted out.
worried: I understand your concern, and I'm here to help.

# Tools
resent: I'll send it again.
cannot_resend: I can't send that again.
status_read: Let me check...
status_write: Working on it...
read_failed: Sorry, I couldn't look that up just now.
write_failed: Sorry, that didn't go through.
token_refused: Your sign-in was not accepted for this step. Please sign in again, and we'll carry on from here.

# A person takes over
person_requested: I've asked a person to take over. They will see our conversation.
person_unknown_outcome: >-
  I can't tell whether that went through, and I don't want to do it twice. I've asked a person to check it.
person_undo_failed: I couldn't take back an earlier step, so I've asked a person to put it right.
person_stuck: I can't take this further myself, so I've asked a person to help.
person_attempts: That's more tries than I can allow, so I've asked a person to help.
person_waiting: A person has been asked to take over, and will see your message.

# Boundaries and endings
off_topic_warning: I can't help with that here, so let's stay with what I can do.
rule_broken: I can't help with that here.
cancelled: Okay, I've cancelled this request.
cancelled_partly: Okay, I've stopped here. What had already gone through still stands.
goodbye: Okay, goodbye.
completed: All done.
ended_off_topic: That's outside what I can help with, so I'll end our conversation here.
ended_max_turns: We've been at this for a while without finishing, so I'll stop here. Please start a new conversation.
ended_error: Sorry, something went wrong on our side, and I can't go on with this request.
writes_stand: What had already gone through still stands.
