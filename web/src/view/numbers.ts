// Numbers of any size, which the engine gives as text.

/** Digits that a double holds. */
const PRECISION = 15;

/** Minus infinity for 0. */
export function log10(text: string): number {
  const [digits = "", exponent = "0"] = text.split("e");
  const dropped = digits.includes(".") ? 0 : Math.max(0, digits.length - PRECISION);
  return (
    Math.log10(Math.abs(Number(digits.slice(0, digits.length - dropped)))) +
    dropped +
    Number(exponent)
  );
}

/** `2.500000000e-1` as `0.25`; a number that is far from 1 keeps its exponent. */
export function plain(text: string): string {
  const exponent = Number(text.split("e")[1]);
  return exponent > -7 && exponent < 10 ? `${Number(text)}` : text;
}

/** In at most `room` characters, rounded if need be; empty if even that is too long. */
export function shortened(text: string, room: number): string {
  const forms = [plain(text)];
  const size = log10(text);
  for (const digits of [3, 2, 1]) {
    const [mantissa, carry] = (10 ** (size - Math.floor(size)))
      .toExponential(digits - 1)
      .split("e");
    const power = Math.floor(size) + Number(carry);
    const rounded = `${text.startsWith("-") ? "-" : ""}${mantissa}e${power}`;
    // A whole number is never rounded into another that looks exact.
    forms.push(power > -4 && power < digits && text.includes(".") ? `${Number(rounded)}` : rounded);
  }
  return forms.find((form) => form.length <= room) ?? "";
}

/** Only all is 100%, and only none is 0%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return "<1%";
  return share >= 0.995 && share < 1 - 1e-9 ? ">99%" : `${Math.round(100 * share)}%`;
}
