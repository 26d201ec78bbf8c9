price_eur: "{subject} is yours for €{object}."
in_stock:
  yes: "{subject} ships today."
  no: "{subject} is sold out."
