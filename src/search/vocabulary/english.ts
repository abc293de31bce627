/** Words that may stand for one another, in groups parted by bars. General vocabulary, written by a language model. */
export const ENGLISH_KIN = `start begin launch initiate commence onset outset|end finish stop terminate conclude cease halt
  |quit exit leave depart|create make build construct produce generate|found establish create originate
  |invent create devise develop design|discover find detect identify locate|remove delete erase drop discard eliminate
  |add append insert include attach|change modify alter adjust edit revise|convert transform turn coerce translate
  |replace substitute swap instead|combine merge join concatenate unite|split divide separate partition
  |show display print reveal|indicate suggest show demonstrate imply|see view inspect observe watch|hide conceal invisible
  |get obtain acquire retrieve fetch receive gain|give provide supply offer grant|keep retain preserve maintain remain
  |save store write record|load read import|send transmit deliver dispatch|choose select pick|run execute invoke
  |use employ utilize apply|need require necessary mandatory|allow permit enable|prevent avoid block inhibit
  |forbid prohibit ban illegal|check verify test validate confirm|fix repair correct solve resolve|copy duplicate replicate
  |compute calculate estimate|measure assess evaluate quantify|compare contrast versus|sort order rank arrange
  |set specify configure assign|repeat loop iterate|ignore skip omit exclude|draw plot graph chart|search seek lookup
  |increase rise grow raise boost expand|decrease reduce decline fall drop lower shrink|improve enhance better outperform
  |worsen degrade deteriorate hurt|cause lead trigger induce result|affect influence impact effect|happen occur arise
  |contain include comprise consist compose|link connect associate relate correlate|depend rely|help assist aid support
  |call name term dub|mean denote signify represent|describe explain define|say state claim argue assert
  |think believe consider regard|ask request demand|answer reply response|announce declare proclaim|agree accept approve
  |refuse reject deny decline|oppose resist object criticize|try attempt|learn study train|teach instruct educate
  |buy purchase acquire|pay fund finance sponsor|own possess belong|manage operate run administer|rule govern reign
  |leader head chief director president|king monarch sovereign|elect vote|resign quit retire|appoint nominate
  |win defeat beat victory|attack invade assault raid|fight battle war conflict combat|protect defend guard secure
  |destroy demolish ruin|damage harm injure hurt|kill murder slay assassinate|die death perish fatal mortality|born birth
  |live reside inhabit dwell|move migrate relocate|arrive reach land|travel journey trip voyage|return back|flee escape
  |marry wed wife husband spouse|catch capture seize|spread transmit propagate|publish release issue|join enter
  |eat consume feed diet food|afraid scared frightened fear|angry furious rage|happy glad joy|sad sorrow grief|cry weep
  |big large huge great|largest biggest maximum greatest|small little tiny minor|smallest minimum least|high tall
  |fast quick rapid speed|slow delay latency|hard difficult complex complicated|easy simple plain basic
  |main primary principal major chief|important significant essential crucial key|common frequent popular widespread
  |usual typical normal ordinary standard|rare uncommon unusual|same identical equal equivalent|similar alike resemble
  |different distinct differ vary|first initial earliest original|last final latest|previous earlier prior former before
  |next following subsequent after|current present today|old ancient|new novel recent modern|whole entire total overall
  |extra additional further|several multiple various numerous|correct accurate right valid|wrong incorrect invalid false
  |empty blank missing absent|enough sufficient adequate|approximately roughly around|mostly mainly largely predominantly
  |rich wealthy|cheap inexpensive|safe secure|dangerous risk hazard threat|near close adjacent|native indigenous
  |method technique approach procedure strategy|goal aim purpose objective|reason cause motive|result outcome finding
  |problem issue difficulty challenge|error mistake fault bug failure|advantage benefit strength|role function purpose
  |drawback disadvantage limitation weakness|type kind sort category class|part component element portion piece
  |feature property attribute characteristic trait|amount quantity number count|size length dimension|limit bound threshold
  |share proportion percentage percent fraction ratio|average mean|cost price expense fee|money currency cash
  |income revenue earnings profit|salary wage pay|job occupation employment profession|task chore duty|worker employee staff
  |company firm business corporation enterprise|organization institution agency|customer client consumer|trade commerce
  |country nation state|city town urban|area region zone territory|place location site position|border boundary frontier
  |people population inhabitant resident|person individual human|child kid infant pediatric|elderly older|woman female
  |man male|student pupil learner|teacher instructor professor|author writer|researcher scientist|doctor physician
  |law act statute legislation|rule regulation policy|agreement treaty accord contract|court tribunal|crime offence offense
  |punishment penalty sanction|army military troops forces|religion faith belief|language tongue|period era duration
  |paper article publication document|study research investigation experiment|example instance sample|summary overview
  |picture image figure photo illustration|movie film|story tale|song music|house home dwelling|car vehicle automobile
  |railway railroad rail train|ship boat vessel|plane aircraft airplane|road highway street|sea ocean marine
  |forest wood woodland|mountain peak mount|animal fauna species|plant flora vegetation|farm agriculture|climate weather
  |energy power electricity|heat temperature thermal|weight mass|disease illness disorder sickness|symptom sign
  |treat therapy cure heal|drug medicine medication|vaccine vaccination immunization|cancer tumor tumour|heart cardiac
  |kidney renal|liver hepatic|lung pulmonary respiratory|brain cerebral neural|skin cutaneous|virus viral|gene genetic
  |folder directory|program software application app|computer machine|processor cpu|memory ram|option setting parameter flag
  |argument parameter|function routine procedure|package library module|tool utility instrument|string text character
  |dataset corpus data|array matrix vector|update upgrade|install setup|documentation manual help|website site web
  |math maths mathematics mathematical|color colour|behavior behaviour|center centre|meter metre|labor labour
  |neighbor neighbour|defense defence|license licence|analyze analyse|organize organise|gray grey|program programme`;
