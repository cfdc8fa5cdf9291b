// Finds an agent's word that the task cannot honestly be done. Pure.

const MARKED = /^[\s>*_`#-]*(?:CANNOT[_-]FIX\b|CANNOT FIX\b|(?:this )?cannot honestly be fixed\b)[\s*_`:.,-]*(.*)$/i;

/** Its reason, or undefined. Lines that only repeat the prompt do not count. */
export function cannotFixReason(text: string, prompt: string): string | undefined {
  const asked = new Set(prompt.split(/\r?\n/));
  const lines = text.split(/\r?\n/).filter((line) => !asked.has(line));
  const at = lines.findLastIndex((line) => MARKED.test(line));
  if (at < 0) return undefined;
  const reason = [MARKED.exec(lines[at]!)![1], ...lines.slice(at + 1)].join(' ').replace(/[\s*`]+$/, '');
  return reason.trim() || 'it gave no reason';
}
