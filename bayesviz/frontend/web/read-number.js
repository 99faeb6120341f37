// Reads a typed number exactly, as `language/number_parsing.py` does, but evaluates no arithmetic such as 2*3.
//
// This file has no patterns or limits of its own. It applies those of `language/number_grammar.py`, which Python sends.

/** @typedef {{ numerator: bigint, denominator: bigint }} Fraction The denominator is positive. */
/** @typedef {{ sign: string, digits: string, power: bigint }} Decimal Its value is ±digits × 10^power. */

/** @type {Protocol.NumberGrammar} */
let grammar;

// Call this before reading any number.
/** @param {Protocol.NumberGrammar} rules */
export function useNumberGrammar(rules) {
  grammar = rules;
}

// Compiles a pattern with Python's meanings of \d and \s, which include the digits and spaces of every script.
/** @param {string} pattern */
const pythonRegExp = (pattern, flags = "") =>
  new RegExp(pattern.replaceAll("\\d", "\\p{Nd}").replaceAll("\\s", "\\p{White_Space}\\x1c-\\x1f"), `u${flags}`);

/** @param {string} text @param {string} pattern */
const fullMatch = (text, pattern) => text.match(pythonRegExp(`^(?:${pattern})$`));

/** @param {string} text */
export const strip = (text, characters = "\\s") =>
  text.replace(pythonRegExp(`^[${characters}]+|[${characters}]+$`, "g"), "");

/** @param {string} text @param {Record<string, string>} table */
const replaceCharacters = (text, table) => Array.from(text, (character) => table[character] ?? character).join("");

// Trims the text, and turns the full-width punctuation of Chinese keyboards into ASCII.
/** @param {string} text */
export const normalize = (text) => strip(replaceCharacters(text, grammar.full_width));

// Unicode lays out each script's digits in order from 0 to 9, so a digit's value is the number of digits directly
// before it. That count is taken modulo 10, because some sets of digits are adjacent.
/** @param {string} digit */
function toAsciiDigit(digit) {
  const code = Number(digit.codePointAt(0));
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - before - 1))) before++;
  return String(before % 10);
}

/** @param {string} text */
const parseInteger = (text) => BigInt(text.replace(/\p{Nd}/gu, toAsciiDigit));

/** @param {bigint} number @param {bigint} power @returns {Fraction} */
export const timesPowerOfTen = (number, power) =>
  power < 0n
    ? { numerator: number, denominator: 10n ** -power }
    : { numerator: number * 10n ** power, denominator: 1n };

// Splits a decimal such as -1.25e3 into its digits and the power of ten of its last digit. Other text gives null.
/** @param {string} text @returns {Decimal | null} */
export function parseDecimal(text) {
  const match = fullMatch(strip(text).replaceAll("−", "-"), grammar.decimal);
  if (!match) return null;
  const [, sign, whole, decimals = "", exponent = "0"] = match;
  return { sign, digits: whole + decimals, power: parseInteger(exponent) - BigInt([...decimals].length) };
}

/** @param {Decimal} decimal */
const toFraction = ({ sign, digits, power }) => timesPowerOfTen(parseInteger(sign + digits), power);

// Returns the values that a plain number can have. Only a text such as 1,200 has two: first 1.2, and then 1200.
/** @param {string} text */
function possibleValues(text) {
  const bare = strip(strip(strip(text.replaceAll("−", "-")), grammar.currencies));
  const [, whole, thousandsSeparator, decimals = ""] = fullMatch(bare, grammar.grouped) ?? [];
  const spellings = whole ? [bare, `${whole.replaceAll(thousandsSeparator, "")}.${decimals}`] : [bare];
  return spellings.map(parseDecimal).filter((decimal) => decimal !== null);
}

// Whether the text is one number, without a % sign or a fraction's slash.
/** @param {string} text */
export const isPlainNumber = (text) => possibleValues(normalize(text)).length > 0;

/** @param {string} text */
export const hasArithmetic = (text) =>
  pythonRegExp(grammar.arithmetic).test(replaceCharacters(normalize(text), grammar.operators));

// Returns the values that a text such as 0.2, 0,2, 20% or 1,250,000 can have. Other text, such as 3/13, has none.
// 1,200 has two values, but the point in 1.200 is a decimal point.
/** @param {string} typed @returns {Decimal[]} */
export function readDecimals(typed) {
  const text = normalize(typed);
  const values = possibleValues(text.replace(/%$/, "")).slice(0, text.includes(",") ? 2 : 1);
  return text.endsWith("%") ? values.map((value) => ({ ...value, power: value.power - 2n })) : values;
}

// Returns the values that a fraction or a decimal can have, or null if it divides by zero.
// The list is empty if the text is not a number.
/** @param {string} typed @returns {Fraction[] | null} */
export function readNumber(typed) {
  const text = normalize(typed);
  if ([...text].length > grammar.max_length) return [];
  return text.includes("/") && !text.endsWith("%") ? readFraction(text) : readDecimals(text).map(toFraction);
}

// A numerator or denominator is usually a whole number, so both 1/1,000 and 1/1.000 are read as a thousandth.
/** @param {string} text */
function readFraction(text) {
  const slash = text.indexOf("/");
  const [top, bottom] = [text.slice(0, slash), text.slice(slash + 1)].map((term) =>
    possibleValues(term).map(toFraction).at(-1),
  );
  if (bottom?.numerator === 0n) return null;
  if (!top || !bottom) return [];
  const sign = bottom.numerator < 0n ? -1n : 1n;
  const numerator = sign * top.numerator * bottom.denominator;
  return [{ numerator, denominator: sign * top.denominator * bottom.numerator }];
}
