/** Each language's months as it writes them in a date, in lowercase and without accents. */
const MONTHS: Record<string, string> = {
  en: "january february march april may june july august september october november december",
  de: "januar februar marz april mai juni juli august september oktober november dezember",
  fr: "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre",
  es: "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
  pt: "janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro",
  it: "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
  nl: "januari februari maart april mei juni juli augustus september oktober november december",
  sv: "januari februari mars april maj juni juli augusti september oktober november december",
  da: "januar februar marts april maj juni juli august september oktober november december",
  nb: "januar februar mars april mai juni juli august september oktober november desember",
  is: "januar februar mars april mai juni juli agust september oktober november desember",
  fi: "tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesakuuta heinakuuta elokuuta syyskuuta lokakuuta marraskuuta joulukuuta",
  et: "jaanuar veebruar marts aprill mai juuni juuli august september oktoober november detsember",
  lv: "janvaris februaris marts aprilis maijs junijs julijs augusts septembris oktobris novembris decembris",
  lt: "sausio vasario kovo balandzio geguzes birzelio liepos rugpjucio rugsejo spalio lapkricio gruodzio",
  pl: "stycznia lutego marca kwietnia maja czerwca lipca sierpnia wrzesnia pazdziernika listopada grudnia",
  cs: "ledna unora brezna dubna kvetna cervna cervence srpna zari rijna listopadu prosince",
  sk: "januara februara marca aprila maja juna jula augusta septembra oktobra novembra decembra",
  sl: "januar februar marec april maj junij julij avgust september oktober november december",
  hr: "sijecnja veljace ozujka travnja svibnja lipnja srpnja kolovoza rujna listopada studenoga prosinca",
  sr: "јануар фебруар март април мај јун јул август септембар октобар новембар децембар",
  "sr-Latn": "januar februar mart april maj jun jul avgust septembar oktobar novembar decembar",
  bg: "януари февруари март април маи юни юли август септември октомври ноември декември",
  mk: "јануари февруари март април мај јуни јули август септември октомври ноември декември",
  ru: "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
  uk: "січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня",
  be: "студзеня лютага сакавіка красавіка мая чэрвеня ліпеня жніуня верасня кастрычніка лістапада снежня",
  el: "ιανουαριου φεβρουαριου μαρτιου απριλιου μαιου ιουνιου ιουλιου αυγουστου σεπτεμβριου οκτωβριου νοεμβριου δεκεμβριου",
  tr: "ocak subat mart nisan mayıs haziran temmuz agustos eylul ekim kasım aralık",
  az: "yanvar fevral mart aprel may iyun iyul avqust sentyabr oktyabr noyabr dekabr",
  ro: "ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie decembrie",
  hu: "januar februar marcius aprilis majus junius julius augusztus szeptember oktober november december",
  ca: "gener febrer marc abril maig juny juliol agost setembre octubre novembre desembre",
  sq: "janar shkurt mars prill maj qershor korrik gusht shtator tetor nentor dhjetor",
  id: "januari februari maret april mei juni juli agustus september oktober november desember",
  ms: "januari februari mac april mei jun julai ogos september oktober november disember",
  sw: "januari februari machi aprili mei juni julai agosti septemba oktoba novemba desemba",
  tl: "enero pebrero marso abril mayo hunyo hulyo agosto setyembre oktubre nobyembre disyembre",
  af: "januarie februarie maart april mei junie julie augustus september oktober november desember",
  ar: "يناير فبراير مارس أبريل مايو يونيو يوليو أغسطس سبتمبر أكتوبر نوفمبر ديسمبر",
  he: "בינואר בפברואר במרץ באפריל במאי ביוני ביולי באוגוסט בספטמבר באוקטובר בנובמבר בדצמבר",
  hi: "जनवरी फ़रवरी मार्च अप्रैल मई जून जुलाई अगस्त सितंबर अक्टूबर नवंबर दिसंबर",
  bn: "জানুয়ারি ফেব্রুয়ারি মার্চ এপ্রিল মে জুন জুলাই আগস্ট সেপ্টেম্বর অক্টোবর নভেম্বর ডিসেম্বর",
  ta: "ஜனவரி பிப்ரவரி மார்ச் ஏப்ரல் மே ஜூன் ஜூலை ஆகஸ்ட் செப்டம்பர் அக்டோபர் நவம்பர் டிசம்பர்",
  ur: "جنوری فروری مارچ اپریل مئی جون جولائی اگست ستمبر اکتوبر نومبر دسمبر",
  // Templates often leave a month in the form that it has by itself.
  "pl-alone":
    "styczen luty marzec kwiecien maj czerwiec lipiec sierpien wrzesien pazdziernik listopad grudzien",
  "ru-alone": "январь февраль март апрель маи июнь июль август сентябрь октябрь ноябрь декабрь",
  "el-alone":
    "ιανουαριος φεβρουαριος μαρτιος απριλιος μαιος ιουνιος ιουλιος αυγουστος σεπτεμβριος οκτωβριος νοεμβριος δεκεμβριος",
  "el-spoken":
    "γεναρη φλεβαρη μαρτη απριλη μαη ιουνη ιουλη αυγουστου σεπτεμβρη οκτωβρη νοεμβρη δεκεμβρη",
  "de-AT": "janner feber maerz",
};

/** Shorter abbreviations are words too. */
const MIN_LETTERS = 3;

/** Zero if none of the months starts so, or more than one does. */
function monthIn(months: string, word: string): number {
  if (!months.includes(word)) return 0;
  const names = months.split(" ");
  const starts = (name: string): boolean => name.startsWith(word);
  const index = names.findIndex(starts);
  return index === names.findLastIndex(starts) ? index + 1 : 0;
}

/**
 * From 1 to 12 for a month's name or its start, or else 0. Pages often misstate their language, so
 * the others count too where they agree: "listopada" is November in Polish and October in Croatian.
 */
export function monthNamed(written: string, language: string): number {
  const word = written
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "");
  if (word.length < MIN_LETTERS) return 0;
  const own = monthIn(MONTHS[language.slice(0, 2)] ?? "", word) || monthIn(MONTHS.en!, word);
  if (own) return own;
  const meanings = new Set(Object.values(MONTHS).map((months) => monthIn(months, word)));
  meanings.delete(0);
  return meanings.size === 1 ? [...meanings][0]! : 0;
}
