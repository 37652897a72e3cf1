// Words that say how something is asked, and not what. A document seldom has "what" or "please", so
// ranking by rarity would otherwise take them for the subject.

import stopWords from "stopwords-iso" with { type: "json" };
import { wordsOf } from "./words.ts";

const setOf = (words: string): Set<string> => new Set(wordsOf(words));

/** Grammar. Other languages need only their question words, since their own texts are full of the rest. */
export const FUNCTION_WORDS = setOf(`
  what which who whom whose when where why how whether do does did is are was were be been being am
  has have had can could should would will shall might i me my we us our you your he his she her they
  them their it its there here this that these those the a an any some of to in on at by for with from
  as into about between among than then and or but if so s t much many
  wat welke wie wanneer waar waarom hoe hoeveel ik welche welcher welches wer wann wo warum wieviel ich
  quel quelle quels quelles quand pourquoi combien qué cuál cuáles cuándo dónde cómo cuánto quién
  что как какой какая какие где когда почему сколько кто`);

/** Question words in scripts without spaces, which are matched by their pairs of characters. */
export const UNSPACED_QUESTION_WORDS = /为什么|為什麼|什么|什麼|怎么|怎麼|如何|哪些|哪里|多少/g;

/** What a long question says about its answer. In a few keywords, the same words can be the subject. */
export const INSTRUCTION_WORDS = setOf(`
  answer answers question questions ask asked asking response please help want need know tell give
  show shown explain describe describes summarize summarise mention mentioned find extract calculate
  compute determine define defined assume assuming consider considering according based base basing
  using use utilize utilizing rely relying provide provided outlined following information details
  document primarily clearly only like something judgment judgments round decimal places
  one two three off out not all`);

/** Words that any English text can have, such as "useful" and "year". They seldom name a subject. */
export const COMMON_WORDS = new Set(stopWords.en);
