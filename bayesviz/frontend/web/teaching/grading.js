// Reading a guess exactly, as language/reading.py reads a plain number, and judging it.
// Other boxes also take arithmetic. A guess does not, because working the answer out is the exercise.
import { say } from "../words.js";

/** @typedef {{ top: bigint, bottom: bigint }} Ratio The bottom is above zero. */

const LONGEST_NUMBER = 60;
const LONGEST_QUOTE = 40;

// Python's \d and \s, which take in the digits and spaces of every script.
const DIGIT = "\\p{Nd}";
const SPACE = "\\p{White_Space}\\x1c-\\x1f";

/** @param {string} pattern */
const whole = (pattern) => new RegExp(`^${pattern}$`, "u");

const DECIMAL = whole(`([+-]?)(?=[.,]?${DIGIT})(${DIGIT}*)[.,]?(${DIGIT}*)(?:[eE]([+-]?${DIGIT}{1,3}))?`);
const GROUPS = `[1-9]${DIGIT}{0,2}([,.'’${SPACE}])${DIGIT}{3}(?:\\3${DIGIT}{3})*`;
const GROUPED = whole(`([+-]?)(${GROUPS})(?:(?!\\3)[.,](${DIGIT}*))?`);
const ARITHMETIC = /[\p{Nd})）]\s*[*×·^＊∗✕⋅∙・＾⁰¹²³⁴-⁹⁻(（−–－-]/u;
const ROUNDED = whole(`[+−-]?(${DIGIT}*)[.,]?(${DIGIT}*)(?:[eE]([+-]?${DIGIT}+))?[${SPACE}]*(%?)`);

/** @param {string} text */
const stripped = (text, characters = SPACE) =>
  text.replace(new RegExp(`^[${characters}]+|[${characters}]+$`, "gu"), "");

// Of what a Chinese keyboard types.
/** @param {string} text */
const narrow = (text) => text.replaceAll("。", ".").replace(/[．，％／－：；]/g, (sign) => sign.normalize("NFKC"));

// Unicode lays each script's digits out in order, from 0 to 9.
/** @param {string} digit */
function digitValue(digit) {
  const code = Number(digit.codePointAt(0));
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - before - 1))) before++;
  return String(before % 10);
}

/** @param {string} text */
const integer = (text) => BigInt(text.replace(/\p{Nd}/gu, digitValue));

/** @param {bigint} number */
const abs = (number) => (number < 0n ? -number : number);

/** @param {bigint} top @param {bigint} power of ten @returns {Ratio} */
const scaled = (top, power) => (power < 0n ? { top, bottom: 10n ** -power } : { top: top * 10n ** power, bottom: 1n });

/** @param {Ratio} a @param {Ratio} b @returns {Ratio} */
function divided(a, b) {
  const sign = b.top < 0n ? -1n : 1n;
  return { top: sign * a.top * b.bottom, bottom: sign * a.bottom * b.top };
}

// The power of ten that the last of these decimals stands for.
/** @param {string} decimals */
const lastPlace = (decimals, exponent = "0") => integer(exponent) - BigInt([...decimals].length);

// What a plain number can mean. Only one such as 1,200 has two meanings, and then the decimal comes first.
/** @param {string} text */
function readings(text) {
  const bare = stripped(stripped(stripped(text.replaceAll("−", "-")), "$€£¥₽₹"));
  const [decimal, grouped] = [bare.match(DECIMAL), bare.match(GROUPED)];
  const found = [];
  if (decimal) {
    const [, sign, units, decimals, exponent] = decimal;
    found.push(scaled(integer(sign + units + decimals), lastPlace(decimals, exponent)));
  }
  if (grouped) {
    const [, sign, groups, mark, decimals = ""] = grouped;
    found.push(scaled(integer(sign + groups.replaceAll(mark, "") + decimals), lastPlace(decimals)));
  }
  return found;
}

// Null where the text divides by zero.
/** @param {string} text */
function meanings(text) {
  if ([...text].length > LONGEST_NUMBER) return [];
  if (text.endsWith("%")) return readings(text.slice(0, -1)).map(({ top, bottom }) => ({ top, bottom: 100n * bottom }));
  const slash = text.indexOf("/");
  if (slash < 0) return readings(text);
  // The terms of a fraction are whole more often than not, so 1/1,000 and 1/1.000 are a thousandth.
  const [above, below] = [text.slice(0, slash), text.slice(slash + 1)].map((term) => readings(term).at(-1));
  if (below?.top === 0n) return null;
  return above && below ? [divided(above, below)] : [];
}

// Short enough to stand in a message.
/** @param {string} text */
function shortened(text) {
  const characters = [...text];
  return characters.length > LONGEST_QUOTE ? `${characters.slice(0, LONGEST_QUOTE).join("")}…` : text;
}

// 3/13, 0.2, 0,2, 20% or 1,250,000. In 1.200 the point is a decimal point, while 1,200 has both its meanings.
/** @param {string} typed @returns {Ratio[] | Protocol.Failure} */
export function readNumber(typed) {
  const bare = stripped(narrow(typed));
  const found = meanings(bare);
  const text = shortened(bare);
  if (!found) return { problem: say("It divides by zero: “{text}”.", { text }) };
  if (!found.length) return { problem: say("It must be a number such as 3/13, 0.2 or 20%, not “{text}”.", { text }) };
  return bare.includes(",") ? found : found.slice(0, 1);
}

/** @param {string} guess @param {boolean} probability */
function faultOf(guess, probability) {
  if (ARITHMETIC.test(guess)) return say("Work it out, and give one number such as 3/13, 0.2 or 20%.");
  const numbers = readNumber(guess);
  if ("problem" in numbers) return numbers.problem;
  const outside = numbers.every(({ top, bottom }) => top < 0n || top > bottom);
  return probability && outside ? say("A probability is from 0 to 1. For per cent, add the % sign.") : "";
}

// The notice for a guess that cannot be judged, or else "".
/** @param {string | undefined} guess @param {boolean} probability */
export function refusalOf(guess, probability) {
  const fault = guess && faultOf(guess, probability);
  return fault ? say("Your guess: “{guess}” was not applied. {fault}", { guess: shortened(guess), fault }) : "";
}

// A fraction must be exact. A decimal or percentage may be rounded, to two significant digits or more.
/** @param {string} guess @param {Ratio} value @param {boolean} exact @returns {Ratio} */
function tolerance(guess, value, exact) {
  const [, units = "", decimals = "", exponent, percent] = stripped(narrow(guess)).match(ROUNDED) ?? [];
  const significant = [...(units + decimals).replace(/^0+/, "")].length;
  if (significant >= 2) return scaled(5n, lastPlace(decimals, exponent) - (percent ? 3n : 1n));
  return { top: exact ? 0n : abs(value.top), bottom: value.bottom * 10n ** 9n };
}

/** @param {string} guess @param {Protocol.Ratio} ratio */
export function matches(guess, { numerator, denominator, exact }) {
  const numbers = readNumber(guess);
  if ("problem" in numbers) return false;
  const value = { top: BigInt(numerator), bottom: BigInt(denominator) };
  // Where the comma may also stand between thousands, the guess is a whole number, and rounded as one.
  const spellings = [guess, guess.replaceAll(",", "")];
  return numbers.some(({ top, bottom }, i) => {
    const gap = { top: abs(top * value.bottom - value.top * bottom), bottom: bottom * value.bottom };
    const allowed = tolerance(spellings[i], value, exact);
    return gap.top * allowed.bottom <= allowed.top * gap.bottom;
  });
}

/** @param {string} sentence @param {string} guess @param {Protocol.AnswerKey} answerKey */
function withSlip(sentence, guess, { slips }) {
  const slip = slips.find(({ value }) => matches(guess, value));
  return slip ? `${sentence} ${slip.remark}` : sentence;
}

// A prediction is only a guess, while an answer in practice is right or wrong.
/** @param {string} guess @param {Protocol.AnswerKey} answerKey */
export function verdict(guess, answerKey, practising = false) {
  const fields = { guess: stripped(guess), answer: answerKey.text };
  if (matches(guess, answerKey.answer)) return say("You said {guess}. Right: the answer is {answer}.", fields);
  const wrong = practising
    ? say("You said {guess}. That is wrong: the answer is {answer}.", fields)
    : say("You said {guess}. The answer is {answer}.", fields);
  return withSlip(wrong, guess, answerKey);
}

// On a first, wrong try. It does not give the answer away.
/** @param {string} guess @param {Protocol.AnswerKey} answerKey */
export function firstVerdict(guess, answerKey) {
  return withSlip(say("{guess} is wrong. You have one more try.", { guess: stripped(guess) }), guess, answerKey);
}
