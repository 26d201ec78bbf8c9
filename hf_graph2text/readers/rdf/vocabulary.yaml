# UN/CEFACT's common codes for units, and ISO 4217's for currencies.
units: >-
  GRM gram; KGM kilogram; MGM milligram; TNE tonne; LBR pound; ONZ ounce; MMT millimetre; CMT centimetre; MTR metre;
  KMT kilometre; INH inch; FOT foot; YRD yard; SMI mile; MTK square metre; CMK square centimetre; FTK square foot;
  KMK square kilometre; HAR hectare; ACR acre; LTR litre; MLT millilitre; CLT centilitre; MTQ cubic metre;
  CMQ cubic centimetre; GLL US gallon; ANN year; MON month; WEE week; DAY day; HUR hour; MIN minute; SEC second;
  CEL degree Celsius; FAH degree Fahrenheit; WTT watt; KWT kilowatt; KWH kilowatt hour; VLT volt; AMP ampere; HTZ hertz;
  KMH kilometre per hour; HM mile per hour; BHP horsepower; E34 gigabyte; E35 terabyte; 4L megabyte; E37 pixel;
  P1 percent; C62 unit; H87 piece; E14 kilocalorie; BAR bar; LUM lumen; 2N decibel;
  EUR euro; USD US dollar; GBP pound sterling; JPY Japanese yen; CHF Swiss franc; CAD Canadian dollar;
  AUD Australian dollar; NZD New Zealand dollar; INR Indian rupee; CNY Chinese yuan; MXN Mexican peso

# From Wikidata (CC0).
wikidata_units: >-
  Q11573 metre; Q174728 centimetre; Q174789 millimetre; Q828224 kilometre; Q3710 foot; Q218593 inch; Q253276 mile;
  Q11570 kilogram; Q41803 gram; Q191118 tonne; Q100995 pound; Q25343 square metre; Q712226 square kilometre;
  Q35852 hectare; Q11582 litre; Q577 year; Q573 day; Q25235 hour; Q7727 minute; Q11574 second; Q4917 US dollar;
  Q4916 euro; Q25224 pound sterling; Q11229 percent; Q25267 degree Celsius; Q11579 kelvin; Q25236 watt

wikidata_labels: >-
  Q5 human; Q6581072 female; Q6581097 male; Q515 city; Q11424 film; Q571 book; Q4830453 business; Q1860 English;
  Q5727902 circa; P6 head of government; P17 country; P19 place of birth; P20 place of death; P21 sex or gender;
  P22 father; P25 mother; P26 spouse; P27 country of citizenship; P30 continent; P31 instance of; P35 head of state;
  P36 capital; P37 official language; P38 currency; P39 position held; P40 child; P47 shares border with; P50 author;
  P54 member of sports team; P57 director; P58 screenwriter; P61 discoverer or inventor; P69 educated at; P84 architect;
  P86 composer; P101 field of work; P102 member of political party; P103 native language; P106 occupation;
  P108 employer; P112 founded by; P119 place of burial; P123 publisher; P127 owned by;
  P131 located in the administrative territorial entity; P135 movement; P136 genre; P137 operator; P138 named after;
  P140 religion or worldview; P155 follows; P156 followed by; P159 headquarters location; P161 cast member;
  P162 producer; P166 award received; P169 chief executive officer; P170 creator; P171 parent taxon; P175 performer;
  P176 manufacturer; P178 developer; P184 doctoral advisor; P186 made from material; P195 collection; P276 location;
  P279 subclass of; P355 has subsidiary; P361 part of; P364 original language of film or TV show;
  P407 language of work or name; P452 industry; P463 member of; P495 country of origin; P509 cause of death;
  P512 academic degree; P527 has part; P551 residence; P569 date of birth; P570 date of death; P571 inception;
  P576 dissolved, abolished or demolished date; P577 publication date; P580 start time; P582 end time;
  P585 point in time; P625 coordinate location; P641 sport; P734 family name; P735 given name; P737 influenced by;
  P749 parent organization; P800 notable work; P856 official website; P921 main subject; P937 work location;
  P1082 population; P1128 employees; P1196 manner of death; P1365 replaces; P1366 replaced by;
  P1412 languages spoken, written or signed; P1476 title; P1477 birth name; P1480 sourcing circumstances;
  P1619 date of official opening; P1686 for work; P1971 number of children; P2043 length;
  P2044 elevation above sea level; P2046 area; P2047 duration; P2048 height; P2049 width; P2067 mass; P3373 sibling
