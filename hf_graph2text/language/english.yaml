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

# Words that say an AMR's roles and structure, or what it leaves out: tense, number, politeness.
glue: >-
  will would shall should can could may might must won't wouldn't couldn't shouldn't mustn't needn't haven't hadn't
  weren't going able unable let get make take, her his him she you your our own himself herself itself themselves ones
  something anything thing such other, if unless although though even despite spite nevertheless whether when whenever
  what whoever how why because until provided case order either rather than like according, about into onto upon out
  through during within between among against over under toward towards after before ahead apart ago later earlier
  last, every each all any some per times time often long far old much many more most less least few fewer fewest enough
  too number percent degrees noon midnight tonight clock half quarter third fifth twice one two three four five ten
  dozen hundred thousand million billion

# Abbreviations that are written in capitals, however a predicate spells them.
abbreviations: >-
  atc, ceo, cfo, coden, cto, doi, ean, ebitda, eissn, fifa, gdp, gtin, iata, iban, icao, id, ipo, isbn, isin, iso, issn,
  iucn, iupac, mpn, msrp, naics, nasa, nasdaq, nato, oclc, orcid, sku, uefa, unesco, upc, uri, url, utc, uuid

# Clipped words of column names that have only one meaning.
clipped_words: >-
  addr address, amt amount, avg average, cnt count, dept department, desc description, elev elevation, lat latitude,
  lng longitude, lon longitude, mfr manufacturer, mgr manager, mins minutes, nbr number, params parameters,
  pct percentage, pts points, qty quantity, wt weight, yr year, yrs years

# Plurals elsewhere, and verbs as the type of a property graph's relationship.
verbs_as_relationships: >-
  backs, blocks, bridges, brokers, caches, chairs, clones, coaches, forks, fronts, fuels, heads, indexes, logs, maps,
  mirrors, mounts, patches, pings, polls, powers, proxies, queries, routes, samples, shadows, shields, ships, staffs,
  stocks, tracks, wraps

# A name that has one of these is a thing's, though it may look like a person's.
nouns_in_names: >-
  the, of, &, ab, academy, act, ag, agency, air, airport, airways, app, arena, association, ave, avenue, bag, bakery,
  bank, bar, bay, beach, bike, board, boots, bridge, building, cafe, café, camera, canal, capital, castle, cathedral,
  center, centre, chair, chateau, château, city, clinic, cloud, club, co, college, committee, company, corp, corporation,
  cottage, council, county, creek, cup, dam, dental, department, desk, district, drill, energy, estate, fc, farm,
  festival, foods, fort, foundation, fund, gallery, garden, gardens, gmbh, granola, group, harbor, harbour, holdings,
  hospital, hotel, inc, industries, inn, institute, island, jacket, journal, kettle, kit, lab, labs, lake, lamp, league,
  library, line, llc, loft, ltd, mall, market, media, mill, mills, mine, motors, mount, museum, network, park, partners,
  party, pharma, phone, pier, plan, plant, plc, point, port, press, program, programme, project, province, radio, rail,
  railway, records, resort, restaurant, rfc, river, road, sa, school, service, services, shop, society, sofa, square,
  stadium, station, store, street, studio, studios, syndrome, system, systems, table, team, technologies, tent, theatre,
  tools, tower, town, trail, trust, tunnel, union, united, university, valley, viaduct, village, works, zoo

# In a predicate that is all capitals, any other word of up to four letters is taken for an abbreviation.
short_words: >-
  able, acct, aces, acid, acre, act, acts, ad, add, addr, adds, ads, age, aged, ages, ago, agos, agri, ague, aid, aide,
  aids, aims, air, airs, ajar, aka, alba, all, alls, ally, also, alto, alum, amid, amps, amt, an, and, ands, anew, anti,
  ants, any, apis, app, apps, aqua, arch, are, area, ares, argo, arm, arms, army, art, arts, aryl, as, ash, ashs, ashy,
  ask, asks, at, ate, ates, aunt, auth, auto, avg, away, axed, axis, axle, axon, ayes, baby, back, bad, bag, bags, baht,
  bail, bait, bake, bald, ball, balm, ban, band, bank, bans, bar, bare, bark, barn, bars, base, bass, bat, bath, bats,
  bay, bays, bbox, be, beam, bear, beat, bed, beds, beef, been, beer, bees, begs, bell, belt, bent, best, bet, beta,
  beto, bets, bias, bib, bid, bids, big, bigq, bike, bile, bill, bin, bind, bins, bird, bit, bite, bits, bled, blew,
  blob, blog, blue, boar, boat, body, bog, bogs, boil, bold, bolt, bond, bone, bono, book, boot, bore, born, boss, bot,
  both, bowl, box, boy, boys, bred, brew, brim, bud, buds, bug, bugs, bulb, bulk, bump, bund, bunk, burn, bury, bus,
  busk, bust, busy, but, buts, buy, buys, by, bye, byes, cafe, cake, cal, calf, call, calm, cam, came, camp, can, cane,
  cans, cap, caps, car, card, care, cars, cart, casa, case, cash, cask, cast, cat, cats, cave, cebu, ceil, cell, cent,
  cert, char, chat, chef, chew, chip, cite, city, clan, claw, clay, club, cm, co, coal, coat, cod, code, cods, coed,
  coil, coin, coke, col, cold, coli, cols, comb, come, cone, conv, cook, cool, copy, cord, core, cork, corn, corp, cost,
  cosy, coup, cows, cpue, crew, cron, crop, csat, cum, cums, cup, cups, cure, curl, cut, cuts, dace, dam, damp, dams,
  dan, dark, data, date, dawn, day, days, dead, deaf, deal, dean, debt, deck, deep, deer, del, dels, demo, deny, dept,
  des, desc, desk, dest, dev, did, didn, dids, die, died, diem, dies, diet, dike, dim, disc, dish, disk, dive, do, dock,
  docs, does, dog, dogs, dome, don, done, dons, doom, door, dorm, dose, dov, dove, down, drag, draw, drew, drip, drop,
  drov, drug, drum, dry, dual, duck, duct, due, duel, dues, duet, dug, dugs, duke, dun, dunk, dusk, dust, duty, dye,
  dyed, dyes, each, ear, earn, ease, east, easy, eat, eats, edge, edit, eel, egg, eggs, ekoh, else, emit, end, ends,
  eng, enol, eos, era, erhu, euro, even, ever, ex, exam, exit, eye, eyes, face, fact, fade, fail, fair, fake, fall,
  fame, fan, fans, far, fare, farm, faro, fars, fast, fat, fats, fax, fear, feb, fed, feds, fee, feed, feel, fees, feet,
  fell, felt, fen, fern, feud, few, fews, fig, figs, file, fill, film, fils, find, fine, fire, firm, fish, fit, fits,
  five, fix, flag, flat, fled, flee, flew, flip, flow, flsa, flu, fly, foam, fog, fogs, foil, fold, folk, font, food,
  foot, for, fork, form, fors, foul, four, fox, free, frog, from, ft, fuel, full, fund, funk, fur, fuse, gaia, gain,
  gait, gale, gall, game, gang, gap, gas, gate, gave, gaze, gear, gene, gens, geo, geom, get, gets, gift, gigs, gill,
  girl, git, give, glow, glue, gnaw, go, goal, goat, goes, gold, gone, good, got, gots, gout, grad, gram, grew, grey,
  grid, grip, grit, grow, gum, gun, guns, guru, gust, gut, gym, gyms, gzip, ha, hab, had, hads, hail, hair, hake, half,
  hall, halt, ham, hand, hang, hard, hare, harm, harp, has, hasn, hat, hate, hats, haul, have, hawk, hay, haze, he,
  head, heal, hear, heat, heel, heir, held, helm, help, hen, hens, her, herb, herd, here, hero, hers, hex, hid, hide,
  high, hike, hill, him, hims, hind, hint, hip, hire, his, hit, hits, hive, hobs, hold, hole, holm, home, hood, hook,
  hoop, hope, hops, hose, host, hot, hots, hour, how, hows, hub, hubs, huge, hugo, hull, hums, hung, hunt, hurt, ice,
  iced, ices, icon, idea, idle, idol, idp, if, ill, ills, in, inch, ind, init, ink, inks, inn, into, ion, ions, iris,
  iron, is, isad, isbn, isle, isn, isns, isrc, it, itch, item, its, iv, iwi, izar, jab, jack, jail, jam, jams, jar,
  jarl, jars, jaw, jazz, jdoe, jerk, jet, jets, jib, job, jobs, join, joke, joy, judo, jump, jury, just, jute, kale,
  kcal, keep, kelp, kept, kerb, key, keys, kg, kick, kid, kids, kill, kiln, kilo, kin, kind, king, kit, kite, kits,
  kiwi, km, knee, knew, knot, know, kora, lab, labs, lack, lady, lags, laid, lair, lake, lamb, lame, lamp, lan, land,
  lane, lap, laps, lark, last, lat, late, lava, law, laws, lay, lays, lazy, lb, lead, leaf, leak, lean, leap, led, leds,
  left, leg, legs, lend, lens, lent, less, let, leto, lets, levy, lib, lice, lid, lids, lie, lied, lien, lies, life,
  lift, liga, like, lila, limb, lime, line, link, lint, lip, lips, lira, list, lit, lith, lits, live, load, loaf, loam,
  loan, lobe, loc, lock, loft, log, logo, logs, long, look, loom, loop, lord, los, lose, loss, lost, lot, lots, loud,
  love, low, lows, luck, lung, lynx, mace, mad, made, maid, mail, main, make, male, malt, man, mana, mans, many, map,
  maps, marc, mari, mark, mask, mass, mast, mat, mate, mats, matt, max, may, maze, me, meal, mean, meat, meet, melt,
  memo, men, mend, mens, menu, mesh, met, meta, mets, mg, mica, mice, mid, midi, mild, mile, milk, mill, mime, min,
  mind, mine, mins, mint, miso, miss, mite, mix, ml, mm, moat, mode, mono, mood, moon, moot, mops, more, moss, most,
  moth, move, mph, mphs, much, mud, mule, muse, musk, must, my, myth, name, nang, naps, nav, nave, navy, near, neck,
  need, neon, nest, net, nets, new, news, next, nib, nibs, nice, nine, nits, no, nod, node, noes, non, none, nons, noon,
  nor, norm, nors, nose, not, note, nots, now, nows, num, nun, nut, nuts, oak, oaks, oars, oats, obey, oboe, obs, odds,
  of, off, offs, ohms, oil, oils, oily, okra, old, olds, omar, on, once, one, ones, only, onto, oom, opal, open, oper,
  opus, or, oral, orca, ore, ores, org, otel, oud, our, ours, out, outs, oval, oven, over, owe, owed, owes, owl, owls,
  own, owns, oz, pack, pact, pad, pads, page, paid, pain, pair, pale, palm, pan, pans, par, park, pars, part, paso,
  pass, past, path, pavo, pawn, pay, pays, peak, pear, peas, peat, peel, peer, pen, pens, per, pers, peso, pest, pet,
  pets, pews, pho, phot, pick, pie, pied, pig, pigs, pika, pike, pill, pin, pine, ping, pink, pins, pipe, pit, pits,
  plan, play, plot, plug, plum, plus, pod, pods, poem, poet, pole, poll, polo, pond, pony, pool, poor, pore, pork, port,
  post, pot, pots, pout, pox, pram, pre, prep, pres, prey, pro, proc, prod, prop, prot, psi, psis, pub, pubs, pull,
  pump, punk, pups, pure, purr, push, put, puts, qty, quay, quid, quit, race, rack, raga, raid, rail, rain, rame, ramp,
  ran, rand, rang, rank, rans, rape, rare, rash, rasp, rat, rate, rats, rave, raw, raws, rays, re, read, real, rear,
  red, reds, reed, reef, reel, ref, rent, rep, repo, rest, rgow, rhea, rib, rice, rich, ride, rig, rim, rims, rind,
  ring, ripe, rise, risk, road, roam, roca, rock, rod, rode, roe, role, roll, roof, room, root, rope, rose, rota, row,
  rows, rubs, rude, rufa, rug, ruin, rule, rum, run, rung, runs, rusk, rust, ruwe, rye, ryes, sad, safe, sag, sage,
  said, sail, sal, sale, salt, same, sand, sang, sank, sash, sat, sats, save, saw, saws, say, says, scam, scan, scar,
  sea, seal, seas, seat, sec, secs, see, seed, seem, seen, sees, self, sell, semi, sen, send, sent, sep, sept, serf,
  set, sets, sews, sex, she, shed, shes, ship, shod, shoe, shop, shot, show, shut, shy, sick, side, sign, silk, silv,
  sin, sing, sip, sire, sit, site, sits, six, size, ska, skew, ski, skin, skip, skis, skua, sky, slag, slam, slew, sley,
  slim, slip, slot, slow, smog, snap, snow, snug, so, sofa, soft, soil, sold, sole, solo, soma, some, son, song, sons,
  soon, sopa, sore, sort, soup, sour, sous, sown, soy, spa, spam, span, sped, spin, spot, spun, spur, spy, stag, star,
  stat, stay, stem, step, stew, stop, sub, subs, such, sudo, sue, sued, sues, suit, sum, sums, sun, sung, sunk, suns,
  sure, swam, swim, tabs, tag, tags, tail, take, tala, talk, tall, tame, tan, tank, tap, tape, taps, tare, tarn, task,
  tax, taxi, tea, teak, teal, team, tear, teas, tell, temp, ten, tend, tens, tent, term, tern, test, text, than, that,
  the, them, then, thes, they, thin, this, tick, tide, tidy, tie, tied, tier, ties, till, tilt, time, tin, tins, tiny,
  tip, tips, tire, tit, tits, to, toad, toe, tog, togs, told, toll, tom, ton, tone, tons, too, took, tool, toos, top,
  tops, tore, torn, toss, tour, tow, town, toy, tram, trap, tray, tree, trim, trip, true, try, tub, tube, tubs, tuft,
  tune, turf, turn, twin, two, twos, type, tyre, ulma, ungu, unit, up, upon, upos, urea, use, used, user, uses, ussd,
  uuid, vail, van, vans, var, vase, veil, vein, vela, verb, very, vet, veto, vets, via, vial, vias, vice, view, visa,
  viva, vlan, void, vol, vole, vote, vows, wage, wait, wake, walk, wall, want, war, ward, warm, warn, wars, was, wash,
  wasn, wasp, wave, wax, way, ways, we, weak, wear, web, webs, wed, weed, week, weir, weld, well, went, were, west, wet,
  wets, what, when, whey, who, whom, whos, why, wide, wife, wifi, wiki, wild, will, win, wind, wine, wing, wins, wipe,
  wire, wiry, wish, wit, with, woke, wolf, won, wons, wood, wool, word, wore, work, worn, wove, wren, xvii, yard, yarn,
  year, yes, yet, yets, yolk, you, your, yous, yuan, zero, zeta, zinc, zip, zips, zlib, zone, zoo, zoom

# Words that join what the facts say, and add nothing to it. Negations are counted apart.
function_words: >-
  a, an, the, and, or, but, nor, of, in, on, at, to, for, from, with, by, as, is, are, was, were, be, been, being, has,
  have, had, having, it, its, they, their, them, which, who, whom, whose, that, this, these, those, both, also, not, no,
  neither, does, do, did, there, where, while, isn't, aren't, wasn't, doesn't, don't, didn't, hasn't

# Verbs that a predicate may begin with. The irregular ones above count too.
regular_verbs: >-
  abolish, absorb, accept, accompany, accuse, achieve, acquire, act, activate, adapt, add, adjoin, administer, admire,
  adopt, advertise, advise, affect, aggravate, agree, aid, alleviate, allow, amend, annotate, announce, appear, apply,
  appoint, approve, argue, arrange, arrest, arrive, assess, assign, assist, attack, attend, attract, audit, authorise,
  authorize, avoid, back, ban, belong, benefit, blame, block, border, borrow, bribe, call, cancel, capture, carry, catalyse,
  catalyze, cause, celebrate, certify, chair, challenge, charge, cite, clean, close, coach, collaborate, collect, combine,
  command, commemorate, compete, complement, complete, comply, compose, comprise, concern, confirm, conflict, connect,
  conquer, consist, consume, contact, contain, continue, contradict, contribute, control, convert, correlate, correspond,
  cover, create, criticise, criticize, cross, cure, damage, decrease, defeat, defend, define, delete, deliver, denote, deny,
  depart, depend, depict, deploy, deprecate, derive, describe, design, destroy, detect, determine, develop, die, differ,
  direct, disable, discover, discuss, dislike, display, distribute, divorce, dominate, donate, drain, earn, edit, emit,
  employ, enable, encode, end, endorse, enforce, enter, equal, establish, evolve, exceed, exclude, execute, exhibit, exist,
  expire, explain, exploit, export, expose, express, extend, face, fail, feature, finance, finish, fit, fix, flow, focus,
  follow, found, fund, generate, govern, graduate, guard, handle, hate, help, hire, host, house, hunt, identify, illustrate,
  implement, imply, import, improve, include, increase, indicate, induce, infect, influence, inhabit, inherit, inhibit,
  inspect, inspire, install, insure, interact, interview, introduce, invade, invent, invest, investigate, invite, invoke,
  involve, issue, join, kill, lack, last, launch, lease, license, like, link, listen, live, love, maintain, manage,
  manufacture, marry, match, measure, mention, mentor, merge, mitigate, modify, monitor, move, need, nominate, notify,
  observe, occupy, occur, offer, open, operate, oppose, orbit, order, organise, organize, originate, outbid, outrank,
  overlap, overlook, override, oversee, owe, own, paint, pair, participate, partner, pass, perform, permit, plan, play,
  pollinate, portray, power, precede, predict, prefer, prescribe, prevent, prey, produce, prohibit, promote, propose,
  protect, provide, publish, purchase, reach, react, receive, recommend, reduce, refer, refute, regulate, rehearse, reject,
  relate, release, relieve, rely, remove, rent, repair, repeal, replace, reply, report, represent, require, resemble,
  reside, resolve, respond, result, retire, return, revert, review, sanction, satisfy, seat, serve, share, ship, sign,
  solve, specialise, specialize, sponsor, start, stay, stimulate, stop, store, study, subscribe, succeed, sue, suffer, suit,
  supersede, supervise, supply, support, suppress, surround, target, test, threaten, trade, train, transfer, translate,
  transmit, travel, treat, trigger, trust, underwrite, upregulate, downregulate, use, validate, verify, violate, visit,
  vote, want, watch, weigh, work, wrap, yield

# Before a preposition, the past forms of these are active ("worked at"). Those of others are passive ("born in").
intransitive_verbs: >-
  act, agree, appear, apply, argue, arrive, begin, belong, collaborate, come, comment, compete, consist, contribute,
  correspond, debut, defect, depart, depend, die, emigrate, end, evolve, expire, fall, fight, finish, flee, fly, go,
  graduate, grow, happen, interact, invest, live, lose, meet, merge, migrate, move, occur, open, close, originate,
  participate, partner, perform, play, premiere, react, reply, report, reside, resign, respond, result, retire, return,
  run, serve, sing, sit, speak, spin, star, start, stay, study, subscribe, suffer, take, teach, travel, vote, win, work

# As the type of a relationship, in capitals, these are active too: A LENT_TO B.
verbs_of_giving: >-
  borrow, buy, donate, give, lend, order, pay, purchase, receive, sell, send, ship, supply, transfer, write

# These tell how a thing is ("is owned by"), and not what happened to it ("was founded by").
states: >-
  accredited, affected, affiliated, allowed, assigned, associated, attributed, based, blocked, bordered, called, caused,
  certified, classified, coached, connected, contained, contraindicated, controlled, covered, dedicated, derived,
  distributed, employed, followed, found, funded, governed, headquartered, held, hosted, housed, included, indicated,
  insured, involved, known, led, licensed, limited, linked, listed, located, made, maintained, managed, manufactured,
  married, measured, mentioned, metabolised, metabolized, named, needed, offered, operated, owned, powered, preceded,
  protected, provided, rated, recommended, registered, regulated, related, represented, required, run, served, situated,
  sold, spoken, sponsored, stored, suited, supervised, supported, taught, treated, twinned, used

# Adjectives that no ending gives away.
adjectives: >-
  absent, accurate, acid, active, disjoint, adjacent, adult, alive, antique, artificial, authentic, automatic, blind, broken, busy, clean,
  closed, cold, commercial, common, complete, compliant, confidential, cordless, critical, current, dead, deaf, different,
  digital, done, dry, due, early, electric, empty, endemic, equal, equivalent, essential, exempt, explicit, external,
  extinct, false, female, final, fragile, free, fresh, friendly, frozen, full, good, halal, handmade, hidden, hot, hybrid,
  identical, ill, independent, indoor, internal, international, invalid, kosher, late, legal, live, local, low, high,
  magnetic, male, mandatory, manual, mobile, natural, near, new, next, obsolete, official, offline, offshore, online,
  open, opposite, optional, organic, original, outdoor, overdue, paid, perennial, permanent, popular, pregnant, present,
  primary, private, public, rare, ready, relevant, remote, resistant, ripe, safe, seasonal, secret, secure, sick, similar,
  sold, spicy, sterile, strong, temporary, toxic, true, unique, urgent, vacant, valid, vegan, vegetarian, virtual, weak,
  wet, wild, wireless, only, multiplayer

# What a thing has or lacks, where a column says yes or no.
features: >-
  access, airbag, alarm, balcony, bar, basement, bath, battery, bluetooth, breakfast, camera, cellar, conditioning,
  control, delivery, dishwasher, elevator, fireplace, garage, garden, gps, guarantee, gym, heating, insurance, internet,
  kitchen, lift, nfc, parking, pool, projector, ramp, renewal, restaurant, sauna, seating, service, shipping, shower, sponsorship,
  storage, support, terrace, toilet, toilets, touchscreen, view, warranty, whiteboard, wifi

# Units that end the names of columns, as in weight_kg.
units: >-
  cm, days, db, eur, ft, g, gb, gbp, ha, hours, hp, hz, kcal, kg, km, kmh, kw, kwh, lb, lbs, m, mah, mb, metres, meters, mg,
  mi, miles, minutes, ml, mm, months, mpa, mph, ms, mw, oz, percent, seconds, sqft, sqm, tonnes, usd, watts, weeks, years, yrs

# Other names of a country, and its adjective. A hyphen stands for a space.
countries: >-
  Afghanistan Afghan, Albania Albanian, Algeria Algerian, Angola Angolan, Argentina Argentine Argentinian, Armenia Armenian,
  Australia Australian, Austria Austrian, Azerbaijan Azerbaijani, Bangladesh Bangladeshi, Belarus Belarusian, Belgium Belgian,
  Bolivia Bolivian, Brazil Brazilian, Bulgaria Bulgarian, Cambodia Cambodian, Cameroon Cameroonian, Canada Canadian,
  Chile Chilean, China Chinese, Colombia Colombian, Croatia Croatian, Cuba Cuban, Cyprus Cypriot, Czech-Republic Czech Czechia,
  Denmark Danish Dane, Ecuador Ecuadorian, Egypt Egyptian, England English, Estonia Estonian, Ethiopia Ethiopian,
  Finland Finnish, France French, Georgia Georgian, Germany German, Ghana Ghanaian, Greece Greek, Hungary Hungarian,
  Iceland Icelandic, India Indian, Indonesia Indonesian, Iran Iranian, Iraq Iraqi, Ireland Irish, Israel Israeli,
  Italy Italian, Jamaica Jamaican, Japan Japanese, Jordan Jordanian, Kazakhstan Kazakh, Kenya Kenyan, Latvia Latvian,
  Lebanon Lebanese, Libya Libyan, Lithuania Lithuanian, Malaysia Malaysian, Malta Maltese, Mexico Mexican,
  Mongolia Mongolian, Morocco Moroccan, Nepal Nepalese Nepali, Netherlands Dutch, Nigeria Nigerian, Norway Norwegian,
  Pakistan Pakistani, Paraguay Paraguayan, Peru Peruvian, Philippines Filipino Philippine, Poland Polish,
  Portugal Portuguese, Romania Romanian, Russia Russian, Saudi-Arabia Saudi, Scotland Scottish, Senegal Senegalese,
  Serbia Serbian, Singapore Singaporean, Slovakia Slovak, Slovenia Slovenian Slovene, South-Africa South-African,
  South-Korea South-Korean, Soviet-Union Soviet USSR, Spain Spanish Spaniard, Sri-Lanka Sri-Lankan, Sudan Sudanese,
  Sweden Swedish Swede, Switzerland Swiss, Syria Syrian, Taiwan Taiwanese, Tanzania Tanzanian, Thailand Thai,
  Tunisia Tunisian, Turkey Turkish, Uganda Ugandan, Ukraine Ukrainian, United-Arab-Emirates UAE Emirati,
  United-Kingdom UK British Britain, United-States US USA American America,
  United-States-of-America US USA American America United-States, Uruguay Uruguayan, Venezuela Venezuelan,
  Vietnam Vietnamese, Wales Welsh, Zambia Zambian, Zimbabwe Zimbabwean
