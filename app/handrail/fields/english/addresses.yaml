streets: >-
  street st avenue ave av road rd boulevard blvd drive dr lane ln way court ct place pl crescent cres terrace ter close
  circle cir parkway pkwy highway hwy square sq trail trl gardens grove row walk mews hill gate heights plaza plz center centre loop alley
  quay parade esplanade broadway expressway freeway real line sideroad
directions: north south east west northeast northwest southeast southwest n s e w ne nw se sw
units: "apartment apt unit suite ste flat floor room building bldg #"
# These make the direction before them part of a town's name.
after_a_direction: york vancouver bay bend hollywood haven orange palm
