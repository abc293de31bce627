const ENGLISH = `a about also am an and any are as at be been being but by can could did do does for from had has have he
  her him his how i if in into is it its many me much my no not of on or our s she should so such t than that the their
  them then there these they this those to was we were what when where which who whom whose why will with would you your`;

const PORTUGUESE = `à ao aos aquela aquele às com como cuja cujo da das de dela dele dos é e ela elas ele eles em entre essa
  essas esse esses esta está estão estas este estes eu foi foram há isso isto já lhe mas na não nao nas nos num numa o
  onde os ou para pela pelas pelo pelos por porque quais qual quando quanta quantas quanto quantos que quê quem são sao
  se ser seu seus sido sobre sua suas também tambem tem têm ter um uma você voce`;

/** In lower case, with their accents: "Pará" and "nós" are not "para" and "nos". */
export const STOP_WORDS = new Set(`${ENGLISH} ${PORTUGUESE}`.split(/\s+/));
