# The business's own words, in place of Handrail's built-in lines.
off_topic_warning: Sorry, I can only help with visits for plumbing, electrical work, heating and cooling, or landscaping.
write_failed: Sorry, I couldn't complete that, and nothing has been changed.
