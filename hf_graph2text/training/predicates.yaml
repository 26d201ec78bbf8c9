# Model-written predicates, by the frame that says them. Augmentation builds sentences from these, to show a model
# how to say a predicate that its training data lacks.

# "The owner of S is O."
nouns: >-
  accountant, adviser, alias, anthem, archive, assistant, auditor, award, badge, bank, base, beneficiary, benefactor,
  blend, brand, brewer, buyer, captain, caretaker, carrier, catalogue code, category, cause, chef, choreographer,
  client, coating, code name, collection, colour, competitor, component, composer, conductor, contact, contractor,
  contributor, curator, customer, dean, dedication, department, depot, designer, destination, developer, dialect, diet,
  director, distributor, division, domain, donor, driver, edition, emblem, engineer, exhibitor, exporter, fabric,
  feature, festival, finish, flag, flavour, font, format, fuel, function, gardener, goal, grade, guide, habitat, harbour,
  headquarters, heir, highlight, home port, host, illustrator, importer, inspector, insurer, inventor, investor, judge,
  keeper, keyword, landlord, landmark, licence, lining, maintainer, maker, market, mascot, material, medium,
  method, mode, model, motto, mouth, namesake, narrator, neighbour, network, notation, operating system, organiser, origin,
  outcome, outlet, painter, parent company, parish, partner, patron, pattern, photographer, pilot, platform, port of call,
  predator, presenter, prey, principal, priority, producer, programming language, protocol, provider, purpose, recipient,
  referee, registrar, reviewer, rival, role, route, scope, sculptor, secretary, sector, seller, setting, shape, skipper,
  slogan, soil type, source, speciality, sponsor, stage, steward, style, subject, subsidiary, supervisor, supplier, surface,
  symbol, target, technique, template, terminus, terrain, texture, theme, topic, translator, treasurer, tributary, trustee,
  unit, variety, vendor, venue, version, vessel, warden, warehouse, watershed, website, winner, workshop, zone, head office,
  main export, cause of closure, point of sale, means of transport, field of study, line of business, chief scientist,
  lead actor, nearest station, highest point, official bird, primary use, twin town, sister ship, previous owner,
  preferred term, registered name, managing agent, governing council, related work, known hazard, intended audience,
  name, title, type, kind, class, group, place, result, status, code, note, rank, level, state, team, event, round, item,
  address, comment, description, email, identifier, label, postcode, remark, summary, telephone

# The same frame, for a subject that "it" does not suit.
person_nouns: >-
  agent, ancestor, apprentice, aunt, brother, child, classmate, colleague, cousin, daughter, doctoral adviser,
  family name, father, favourite food, friend, given name, godparent, grandchild, hobby, home town, husband, job title,
  mentor, mother, mother tongue, nephew, pen name, pupil, sibling, sister, skill, son, surname, teacher, uncle, wife

# "The depth of S is 12." or "S has a depth of 12."
quantities: >-
  age, altitude, angle, attendance, balance, bandwidth, beam, budget, capacity, charge, circulation, cost, depth,
  discharge, discount, distance, dose, duration, enrolment, fare, fee, flow rate, frequency, gauge, gradient, headcount,
  horsepower, humidity, lifespan, load, melting point, membership, mileage, page count, payload, power output, pressure,
  price, quantity, quota, radius, rainfall, range, rating, resolution, running time, salary, score, shelf life, size, span,
  speed limit, stock level, storage, tariff, thickness, tonnage, turnover, value, voltage, volume, wingspan, yield,
  number of rooms, number of seats, number of visitors, number of stops, top score, maximum load, average age, total votes

# "The departures of S are O."
plural_nouns: >-
  amenities, arrivals, assets, attractions, authors, awards, branches, clients, colours, contents, customers, departures,
  earnings, exports, facilities, features, goals, guests, imports, languages, losses, members, notes, opening hours,
  partners, passengers, points, products, residents, results, sales, services, sponsors, suppliers, tags, tools, topics,
  visitors, votes, wins

# "The closing date of S is May 4, 1950."
dates: >-
  closing date, delivery date, due date, end date, expiry date, issue date, launch year, opening year, order date,
  publication year, start date, date of sale, year of entry, deadline, anniversary, first year, last inspection, date, date, year, year

# "S owns O." The second form is the past.
verbs: >-
  accepts accepted, admires admired, advises advised, affects affected, attends attended, avoids avoided, beats beat,
  blocks blocked, borders bordered, builds built, buys bought, calls called, carries carried, causes caused, chairs chaired,
  cites cited, coaches coached, collects collected, composes composed, connects connected, contains contained,
  controls controlled, covers covered, creates created, crosses crossed, defeats defeated, depicts depicted,
  describes described, designs designed, develops developed, directs directed, discovers discovered, drives drove, eats ate,
  edits edited, employs employed, enables enabled, extends extended, feeds fed, follows followed, founds founded,
  funds funded, governs governed, grows grew, guards guarded, hates hated, helps helped, hires hired, holds held,
  hosts hosted, hunts hunted, implements implemented, includes included, influences influenced, inhibits inhibited,
  inspires inspired, invents invented, joins joined, keeps kept, knows knew, leads led, likes liked, loves loved,
  maintains maintained, makes made, manages managed, manufactures manufactured, marries married, meets met,
  mentions mentioned, mentors mentored, needs needed, offers offered, operates operated, overlooks overlooked, owns owned,
  paints painted, plays played, precedes preceded, prefers preferred, prevents prevented, produces produced,
  protects protected, provides provided, publishes published, reads read, receives received, regulates regulated,
  repairs repaired, replaces replaced, represents represented, requires required, runs ran, sells sold, sends sent,
  serves served, speaks spoke, stores stored, studies studied, succeeds succeeded, supervises supervised, supplies supplied,
  supports supported, surrounds surrounded, teaches taught, trains trained, translates translated, treats treated,
  trusts trusted, uses used, visits visited, wins won, writes wrote

# "S works for O."
verb_phrases: >-
  acts in, appears in, applies to, arrives at, belongs to, collaborates with, comes from, competes with, consists of,
  contributes to, departs from, depends on, derives from, docks at, drains into, ends at, exports to, feeds on, flies to,
  flows into, flows through, focuses on, grows in, interacts with, invests in, leads to, links to, lives in, occurs in,
  plays for, refers to, reports to, runs on, sails to, ships to, specialises in, starts at, stops at, studies at, teaches at,
  trades with, works at, works for, works on, works with, acted in, appeared in, competed in, died of, emigrated to,
  fought in, graduated from, grew up in, lived in, merged with, moved to, participated in, played for, retired from,
  served in, starred in, studied at, studied under, worked at, worked for, worked with, is a, is a, is a, is a, is a,
  is part of, is owned by, is located in, is made of, is based on, is known for, is married to, is a member of,
  was built by, was written by, was born in, was named after, has visited, has won, has worked for

# "S is adjacent to O."
states: >-
  adjacent to, affiliated with, allergic to, associated with, available in, based in, based on, capable of, close to,
  compatible with, composed of, connected to, covered by, derived from, employed by, equal to, famous for, found in,
  funded by, governed by, headquartered in, home to, housed in, interested in, known as, known for, larger than,
  licensed under, linked to, listed on, located in, located on, made from, made of, maintained by, managed by, married to,
  named after, native to, next to, north of, older than, operated by, owned by, powered by, protected by, registered in,
  related to, responsible for, run by, served by, similar to, situated on, sold by, south of, sponsored by, stored in,
  suitable for, supplied by, surrounded by, twinned with, used by, used for, used in, written in, part of, near

# "S was built by O."
events: >-
  acquired by, adapted from, approved by, awarded to, bought by, built by, built for, buried in, commissioned by,
  composed by, created by, defeated by, designed by, destroyed by, developed by, directed by, donated by, drawn by,
  edited by, educated at, filmed in, founded by, illustrated by, inspired by, invented by, issued by, made by, nominated for,
  painted by, produced by, published by, raised in, recorded at, replaced by, restored by, signed by, sold to, taught by,
  trained by, translated by, written by

# "S was opened in 1950.", "S was opened on May 4, 1950."
dated_events: >-
  abolished, acquired, announced, approved, born, built, closed, commissioned, completed, created, delivered, demolished,
  dissolved, elected, established, formed, founded, hired, installed, introduced, invented, issued, last updated, launched,
  listed, modified, opened, published, rebuilt, registered, released, renovated, restored, signed, sold, updated

# "S is the author of O."
roles: >-
  ancestor, author, birthplace, branch, capital, captain, cause, chair, child, daughter, director, editor, employee, father,
  founder, friend, head, home, inventor, manager, mayor, member, mother, neighbour, owner, parent, partner, sibling, son,
  source, student, subclass, subsidiary, successor, supplier, teacher, tributary, winner

# Yes-or-no facts: "S is not active.", "S has a garden.", "S cannot fly."
qualities: >-
  accessible, active, available, certified, edible, electric, endangered, extinct, family friendly, free, in stock, insured,
  listed, navigable, open, organic, portable, private, public, retired, seasonal, toxic, vegan, verified, waterproof,
  adjustable, approved, archived, audited, biodegradable, cancelled, compostable, cordless, deprecated, dimmable,
  discontinued, dishwasher safe, eligible, encrypted, flammable, foldable, for sale, fragile, furnished, gluten free, halal,
  hazardous, heated, in use, kosher, licensed, on sale, online, paid, perishable, profitable, published, rechargeable,
  recyclable, refundable, refurbished, remote, renewable, reusable, signed, sold out, stackable, sterile, taxable,
  tested, transferable, under warranty, vaccinated, washable, wireless
possessions: >-
  balcony, bar, cafe, cellar, garden, gift shop, keel, lift, parking, pool, roof, terrace, warranty, wifi, air conditioning,
  alarm, backlight, basement, camera, charger, dishwasher, elevator, fireplace, garage, gym, handle, heating, kitchen, lid,
  lock, microphone, playground, ramp, sauna, showers, subtitles, sunroof, timer, toilets, touchscreen, tow bar
abilities: climb, dive, float, fly, fold, print, sing, swim, vote
