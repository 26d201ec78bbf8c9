# The tables of `Grammar`, by lemma.
grammar:
  code: fr
  be: être
  have: avoir
  agent: par
  articles: {le: def, un: indef, des: indef, du: part, de: part, de le: part, ce: dem}
  possessives: {mon: 1sing, ton: 2sing, notre: 1plur, votre: 2plur, leur: 3plur, son: ""}
  negations: {pas: neg, ne: particle}
  relatives: {qui: "", que: "", quoi: "", lequel: "", dont: de, où: où}
  complementisers: [que]
  abbreviations: [m, mm, mme, mmes, mlle, mgr, dr, st, ste, cf, av, p, chap]
  weak_prepositions: [de, à]
  perfect_with_be: [advenir, aller, apparaître, arriver, décéder, demeurer, descendre, devenir, entrer, intervenir, monter,
    mourir, naître, partir, parvenir, passer, provenir, redescendre, redevenir, remonter, rentrer, repartir, ressortir,
    rester, retomber, retourner, revenir, sortir, survenir, tomber, venir]
  variants:
    je: ["j'", me, "m'", moi]
    tu: [te, "t'", toi]
    il: [le, "l'", lui]
    elle: [la, "l'", lui]
    ils: [les, leur, eux]
    elles: [les, leur]
    se: ["s'", soi]
    ce: ["c'", cet, cette, ces]
    cela: [ça]
    ça: [cela]
    celui: [celle, ceux, celles]
    celui-ci: [celle-ci, ceux-ci, celles-ci]
    celui-là: [celle-là, ceux-là, celles-là]
    lui-même: [elle-même, eux-mêmes, elles-mêmes]
    lequel: [laquelle, lesquels, lesquelles, auquel, auxquels, auxquelles, duquel, desquels, desquelles]
    quelqu'un: [quelques-uns, quelques-unes]
    si: ["s'"]
  classes:
    month: [janvier, février, mars, avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre]
    weekday: [lundi, mardi, mercredi, jeudi, vendredi, samedi, dimanche]
    title: [monsieur, madame, mademoiselle, docteur, maître]

# The person, number and gender of each personal pronoun.
pronouns: {je: 1 Sing, tu: 2 Sing, il: 3 Sing Masc, elle: 3 Sing Fem, nous: 1 Plur, vous: 2 Plur, ils: 3 Plur Masc,
  elles: 3 Plur Fem}
# The possessor that each form of a possessive determiner shows.
possessors: {1 Sing: mon ma mes, 2 Sing: ton ta tes, 3 Sing: son sa ses, 1 Plur: notre nos, 2 Plur: votre vos,
  3 Plur: leur leurs}

# Words before which nothing is elided, although they begin with a vowel or an h.
aspirated: "onz|oui$|ouistiti|y(?!eux|euse|v)|\
  hâ|hâbl|hach|hack|hagard|hai[el-nrs]|haï(?!ti)|hal[et]|hall(?!uc)|halo$|halage|ham[abemps](?!çon)|han[cdgnt]|happ|\
  har[acdeginp]|harrie|hasard|hau[bst]|hav|hayon|heaum|héler|henn|héraut|hère|hériss|herni|héron|héros|herse|hêtr|heurt|\
  hibou|hic$|hid[e]|hiérarch|hippie|hiss|hit|hobb|hoch|hock|hol[dl]|homard|hongr|hont|hooli|hoquet|hord|hors|hot[t-]|\
  hou|hublot|huch|hu[ée]|huguenot|huit|hulul|humer|hun[e]|hupp|hurl|hussard|hutt"
# Names whose h is mute. In others it is taken to be aspirated.
mute_names: "haïti|hector|hélène|helsinki|henri|hérault|hercule|hermès|hervé|himalaya|hippolyte|homère|honoré|horace|\
  hortense|hubert|hudson|hygie|h[ôo]pital|h[ôo]tel|histoire|homme|humanité"
# Common words of English, Latin, Italian, Spanish and German that French does not have.
foreign_words: the and of is that with this you was not have from by it to at sunt cum quod quae
  ad sed nec che della di gli io sono los el una por und der die das ist nicht ich

# The first ending that fits is replaced.
feminine: {"^vieux": vieille, "^doux": douce, "^faux": fausse, "^roux": rousse, "^fou": folle, "^mou": molle,
  "^blanc": blanche, "^franc": franche, "^sec": sèche, "^frais": fraîche, "^grec": grecque, "^long": longue,
  "^favori": favorite, "^gentil": gentille, "^tiers": tierce, "^(bé|ma)(n|l)in": "\\1\\2igne",
  "^(bas|gras|las|gros|épais|métis)": "\\1se", "^(sot|vieillot|pâlot)": "\\1te", "^nul": nulle, "^paysan": paysanne,
  "^((in)?(compl|discr|qui)|concr|secr|désu|repl)et": "\\1ète", "(érieur|^majeur|^mineur|^meilleur)": "\\1e",
  "(ment|flatt|port|promett|chant|visit|vant)eur": "\\1euse", teur: trice, eur: euse, eau: elle, "(el|eil)": "\\1le",
  "(en|on)": "\\1ne", et: ette, er: ère, f: ve, x: se, c: que, gu: guë, "([^e])": "\\1e"}
plural: {"^œil": yeux, "^oeil": yeux, "^ciel": cieux, "^aïeul": aïeux, "^tout": tous, "^monsieur": messieurs,
  "^ma(dame|demoiselle)": "mes\\1s", "^(bal|banal|carnaval|fatal|festival|final|naval|natal|récital|bleu|pneu)": "\\1s",
  "^(trav|vitr|cor|ém|b|soupir)ail": "\\1aux", "^(bij|caill|ch|gen|hib|jouj|p)ou": "\\1oux", al: aux, "(au|eu)": "\\1x",
  "([^sxz\\W\\dA-Z])": "\\1s"}

# For the longest ending that fits: the present's je, nous and ils; the future's stem; the past historic's il; the past
# participle; and then exceptions, as P3 (third form of the present), S1 and S4 (subjunctive) and I (imperfect's stem).
conjugations:
  ^être: suis sommes sont ser fut été P2=es P3=est P5=êtes I=ét S1=sois S3=soit S4=soyons S6=soient
  ^avoir: ai avons ont aur eut eu P2=as P3=a S1=aie S3=ait S4=ayons S6=aient G=ayant
  ^aller: vais allons vont ir alla allé P2=vas P3=va S1=aille
  ^pouvoir: peux pouvons peuvent pourr put pu S1=puisse S4=puissions
  ^savoir: sais savons savent saur sut su S1=sache S4=sachions G=sachant
  ^vouloir: veux voulons veulent voudr voulut voulu S1=veuille
  ^devoir: dois devons doivent devr dut dû
  ^falloir: faux fallons fallent faudr fallut fallu S1=faille
  ^dire: dis disons disent dir dit dit P5=dites
  redire: redis redisons redisent redir redit redit P5=redites
  maudire: maudis maudissons maudissent maudir maudit maudit
  ^haïr: hais haïssons haïssent haïr haït haï
  faire: fais faisons font fer fit fait P5=faites S1=fasse S4=fassions
  ^valoir: vaux valons valent vaudr valut valu S1=vaille
  aloir: aux alons alent audr alut alu
  cevoir: çois cevons çoivent cevr çut çu
  pleuvoir: pleus pleuvons pleuvent pleuvr plut plu
  mouvoir: meus mouvons meuvent mouvr mut mu
  prévoir: prévois prévoyons prévoient prévoir prévit prévu
  pourvoir: pourvois pourvoyons pourvoient pourvoir pourvut pourvu
  voir: vois voyons voient verr vit vu
  asseoir: assieds asseyons asseyent assiér assit assis
  choir: chois choyons choient choir chut chu
  ir: is issons issent ir it i
  enir: iens enons iennent iendr int enu
  quérir: quiers quérons quièrent querr quit quis
  courir: cours courons courent courr courut couru
  mourir: meurs mourons meurent mourr mourut mort
  vrir: vre vrons vrent vrir vrit vert
  ffrir: ffre ffrons ffrent ffrir ffrit ffert
  cueillir: cueille cueillons cueillent cueiller cueillit cueilli
  saillir: saille saillons saillent saillir saillit sailli
  bouillir: bous bouillons bouillent bouillir bouillit bouilli
  dormir: dors dormons dorment dormir dormit dormi
  servir: sers servons servent servir servit servi
  asservir: asservis asservissons asservissent asservir asservit asservi
  partir: pars partons partent partir partit parti
  répartir: répartis répartissons répartissent répartir répartit réparti
  sortir: sors sortons sortent sortir sortit sorti
  assortir: assortis assortissons assortissent assortir assortit assorti
  entir: ens entons entent entir entit enti
  lentir: lentis lentissons lentissent lentir lentit lenti
  retentir: retentis retentissons retentissent retentir retentit retenti
  vêtir: vêts vêtons vêtent vêtir vêtit vêtu
  fuir: fuis fuyons fuient fuir fuit fui
  re: s ons ent r it u
  prendre: prends prenons prennent prendr prit pris
  indre: ins ignons ignent indr ignit int
  soudre: sous solvons solvent soudr solut sous
  résoudre: résous résolvons résolvent résoudr résolut résolu
  coudre: couds cousons cousent coudr cousit cousu
  moudre: mouds moulons moulent moudr moulut moulu
  battre: bats battons battent battr battit battu
  mettre: mets mettons mettent mettr mit mis
  vaincre: vaincs vainquons vainquent vaincr vainquit vaincu
  aître: ais aissons aissent aîtr ut u P3=aît
  aitre: ais aissons aissent aitr ut u
  ^naître: nais naissons naissent naîtr naquit né P3=naît
  renaître: renais renaissons renaissent renaîtr renaquit rené P3=renaît
  croître: crois croissons croissent croîtr crut cru P3=croît
  plaire: plais plaisons plaisent plair plut plu P3=plaît
  taire: tais taisons taisent tair tut tu
  traire: trais trayons traient trair traya trait
  boire: bois buvons boivent boir but bu
  croire: crois croyons croient croir crut cru
  uire: uis uisons uisent uir uisit uit
  nuire: nuis nuisons nuisent nuir nuisit nui
  luire: luis luisons luisent luir luisit lui
  crire: cris crivons crivent crir crivit crit
  dire: dis disons disent dir dit dit
  lire: lis lisons lisent lir lut lu
  rire: ris rions rient rir rit ri
  ffire: ffis ffisons ffisent ffir ffit ffi
  clure: clus cluons cluent clur clut clu
  inclure: inclus incluons incluent inclur inclut inclus
  clore: clos closons closent clor closit clos P3=clôt
  suivre: suis suivons suivent suivr suivit suivi
  vivre: vis vivons vivent vivr vécut vécu
  envoyer: envoie envoyons envoient enverr envoya envoyé
# Verbs in -eler and -eter that take an accent, where others double the consonant.
accented_verbs: "(achet|gel|^pel|model|cisel|démantel|harcel|[ér]cel|écel|martel|halet|furet|crochet|écartel)er"
