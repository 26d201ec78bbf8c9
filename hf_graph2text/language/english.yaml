# Model-written tables of English.

# A verb's past tense, and its past participle where that differs.
verbs: >-
  arise arose arisen, awake awoke awoken, be was been, bear bore born, beat beat beaten, become became become,
  begin began begun, bend bent, bet bet, bind bound, bite bit bitten, bleed bled, blow blew blown, break broke broken,
  breed bred, bring brought, build built, buy bought, catch caught, choose chose chosen, cling clung, come came come,
  cost cost, creep crept, cut cut, deal dealt, dig dug, do did done, draw drew drawn, drink drank drunk,
  drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, flee fled,
  fly flew flown, forbid forbade forbidden, forget forgot forgotten, forgive forgave forgiven, freeze froze frozen,
  get got gotten, give gave given, go went gone, grow grew grown, hang hung, have had, hear heard, hide hid hidden,
  hit hit, hold held, hurt hurt, keep kept, kneel knelt, know knew known, lay laid, lead led, leave left, lend lent,
  let let, lie lay lain, light lit, lose lost, make made, mean meant, meet met, mistake mistook mistaken,
  overcome overcame overcome, overtake overtook overtaken, pay paid, put put, quit quit, read read, rebuild rebuilt,
  ride rode ridden, ring rang rung, rise rose risen, run ran run, say said, see saw seen, seek sought, sell sold,
  send sent, set set, shake shook shaken, shine shone, shoot shot, show showed shown, shrink shrank shrunk, shut shut,
  sing sang sung, sink sank sunk, sit sat, sleep slept, slide slid, speak spoke spoken, spend spent, spin spun,
  split split, spread spread, spring sprang sprung, stand stood, steal stole stolen, stick stuck, sting stung,
  strike struck, swear swore sworn, sweep swept, swim swam swum, swing swung, take took taken, teach taught,
  tear tore torn, tell told, think thought, throw threw thrown, undergo underwent undergone, understand understood,
  wake woke woken, wear wore worn, weep wept, win won, withdraw withdrew withdrawn, write wrote written

# Other words that say a concept.
forms: >-
  child children, man men, woman women, person people, foot feet, tooth teeth, mouse mice, goose geese, life lives,
  good well better best, well better, bad worse worst badly, have has 've, go goes, do does, die dead death dying,
  live life alive, lie lying, far further farther, much many more lot, many much, true truth truly, long length,
  high height, deep depth, strong strength, wide width, I me my mine myself, you your yours yourself yourselves,
  he him his himself, she her hers herself, it its itself, we us our ours ourselves, they them their theirs themselves,
  this these, that those, speak speech, choose choice, lose loss, sell sale, fly flight, sing song, give gift,
  see sight, fear afraid, sleep asleep, marry married wife husband, television tv, photograph photo picture,
  okay ok, thank thanks, resemble like as, analyze analysis, use using, age old, any anything, all every whole

# Words for the concepts and constants that grammar usually expresses.
cues: >-
  not n't no never without cannot nothing nobody none neither nor, possible can could may might able perhaps maybe cannot,
  contrast but however yet while whereas, cause because so why since therefore thus due, obligate must should need ought,
  recommend should ought, what who whom whose which where when why how, and also, permit may allow let,
  have-concession but although though however despite, instead-of instead, include among, more than, please kindly
