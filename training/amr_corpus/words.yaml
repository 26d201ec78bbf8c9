# Model-written words for invented sentences.
beings: >-
  actor, ant, artist, baby, baker, banker, bear, bee, bird, boss, boy, brother, butcher, camel, captain, cat, chef,
  chicken, child, citizen, clerk, client, clown, coach, cook, cow, crab, criminal, crow, customer, dancer, deer, dentist,
  detective, doctor, dog, dolphin, donkey, dragon, driver, duck, eagle, editor, elephant, emperor, employee, enemy,
  engineer, farmer, father, fish, fly, fox, friend, frog, ghost, giant, girl, goat, guard, guest, hawk, hen, horse,
  hunter, journalist, judge, king, kitten, knight, lady, lamb, lawyer, lion, man, manager, mayor, minister, monk, monkey,
  mother, mouse, musician, neighbor, nurse, officer, owl, parrot, passenger, patient, pig, pilot, pirate, poet,
  policeman, president, priest, prisoner, professor, puppy, queen, rabbit, rat, robot, sailor, scientist, servant,
  shark, sheep, singer, sister, snake, soldier, spider, stranger, student, tailor, teacher, thief, tiger, tourist,
  turtle, uncle, victim, waiter, whale, witch, witness, wolf, woman, worm, writer, zebra, company, committee, government
things: >-
  apple, bag, ball, bicycle, boat, book, bottle, box, bridge, cake, car, carrot, chair, coat, coin, computer, contract,
  cup, door, egg, engine, flower, gift, guitar, hammer, hat, house, key, knife, lamp, law, letter, machine, map, message,
  mirror, newspaper, painting, phone, piano, picture, pizza, plan, poem, report, ring, river, rock, rope, sandwich,
  ship, shoe, song, stone, storm, story, table, ticket, train, tree, truck, umbrella, virus, wall, wallet, window
places: >-
  airport, bank, castle, church, city, classroom, field, forest, garden, harbor, hospital, hotel, kitchen, library,
  market, museum, office, park, restaurant, school, shop, station, street, theater, valley, village
adjectives: >-
  angry, beautiful, big, black, blue, brave, brown, careful, clever, dangerous, famous, friendly, green, happy, heavy,
  honest, hungry, large, lazy, little, new, old, poor, quiet, red, rich, sad, sick, small, strange, strong, tall, tiny,
  tired, ugly, white, wise, young
transitive: >-
  accuse, answer, approach, arrest, attack, avoid, beat, betray, bite, blame, break, bring, build, bury, buy, call,
  carry, catch, change, chase, check, choose, clean, congratulate, control, cook, cover, create, criticize, cure, cut,
  defeat, defend, describe, destroy, discover, drag, draw, drive, drop, eat, employ, examine, fear, feed, fight, find,
  fire, follow, forget, forgive, frighten, grab, greet, guide, hate, hear, help, hide, hire, hit, hold, hug, hunt, hurt,
  ignore, insult, interview, invite, join, kick, kill, kiss, know, lead, leave, lift, like, lose, love, marry, meet,
  miss, move, need, notice, open, own, paint, pay, praise, protect, pull, punish, push, question, raise, read,
  recognize, remember, repair, replace, rescue, respect, ride, rob, save, scare, scratch, see, sell, serve, shoot, steal,
  sting, stop, study, sue, support, surprise, swallow, take, teach, test, thank, threaten, throw, touch, train, treat,
  trust, understand, use, visit, wake, warn, wash, watch, welcome, write
intransitive: cry, dance, fly, jump, laugh, run, shout, sing, sleep, smile, speak, swim, travel, walk, win, work
giving: give, send, lend, offer, show, sell, hand, bring, deliver, return, donate
intending: want, try, hope, decide, refuse, plan, need, wish, forget, intend, like
directing: persuade, ask, order, tell, allow, force, encourage, convince, urge
thinking: believe, know, think, say, hope, claim, realize, fear, remember, admit, hear, doubt
made: found, build, publish, discover, establish, open, release, complete, invent, design, create, acquire, destroy
offices: president, mayor, director, founder, member, chairman, governor, leader, head, coach, editor
relatives: brother, sister, mother, father, friend, son, daughter, uncle, cousin, wife, husband
names: >-
  Anna, Ben, Carlos, David, Elena, Fatima, George, Hannah, Ivan, John, Kate, Li Wei, Mary, Nina, Omar, Paul, Rosa, Sam,
  Tom, Victor, Alice Munro, Marie Curie, Isaac Newton, Nelson Mandela, Frida Kahlo, Alan Turing
cities: Paris, London, Cairo, Lima, Tokyo, New York, Oslo, Nairobi, Sydney, Buenos Aires, Madrid, Warsaw, Chicago
countries: France, Brazil, India, Kenya, Canada, Japan, Poland, Egypt, China, Germany, South Africa, Peru
