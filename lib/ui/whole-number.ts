/** As people write one: "3650", "3,650", "3 650" or "３６５０". Absent if the text is anything else. */
export function wholeNumber(text: string): number | undefined {
  const written = text.normalize('NFKC').trim();
  return /^(\d+|[1-9]\d{0,2}([ ,.'’]\d{3})+)$/.test(written)
    ? Number(written.replace(/\D/g, ''))
    : undefined;
}
