# Yes and no in languages that the local tier does not read. Consent is too important to leave to a model alone.
#   yes, no  a message made only of one kind of these, and of `polite` ones, needs no model
#   doubt    with one of these, or a no, nothing can make a message a yes
de:
  yes: [ja, jawohl, genau, richtig, stimmt, das stimmt, passt, das passt, einverstanden, in ordnung, gerne, gern, klar]
  no: [nein, nee, falsch, stimmt nicht]
  polite: [bitte, danke, vielen dank]
  doubt: [aber, wenn, falls, sofern, nicht, kein, keine, außer, vielleicht, warte, warten, moment, lieber, doch, nur]
es:
  yes: [sí, si, vale, claro, correcto, de acuerdo, perfecto, adelante, está bien, confirmo]
  no: [no, incorrecto]
  polite: [por favor, gracias, muchas gracias]
  doubt: [pero, si, siempre que, salvo, excepto, quizá, quizás, tal vez, espera, espere, mejor, nunca, solo, aunque]
fr:
  yes: [oui, ouais, d'accord, parfait, c'est parfait, c'est bon, c'est ça, exact, allez-y, bien sûr, je confirme]
  no: [non, pas du tout]
  polite: [merci, merci beaucoup, s'il vous plaît, s'il te plaît, svp]
  doubt: [mais, si, s'il, pas, sauf, à condition, peut-être, attendez, attends, plutôt, jamais, seulement]
it:
  yes: [sì, si, certo, va bene, d'accordo, perfetto, esatto, confermo]
  no: [no, sbagliato]
  polite: [per favore, grazie, grazie mille]
  doubt: [ma, però, se, non, tranne, purché, forse, aspetta, aspetti, invece, solo]
nl:
  yes: [ja, klopt, dat klopt, akkoord, prima, graag, is goed]
  no: [nee, neen, klopt niet]
  polite: [alstublieft, alsjeblieft, bedankt, dank u, dank je]
  doubt: [maar, als, mits, tenzij, niet, geen, behalve, misschien, wacht, liever, alleen]
pt:
  yes: [sim, claro, certo, correto, está bem, perfeito, confirmo]
  no: [não, nao, errado]
  polite: [por favor, obrigado, obrigada]
  doubt: [mas, se, desde que, exceto, talvez, espera, espere, nunca, só, porém]
