/** The first release, which other tools call OEM or POD1, and the later one (docs/formats/pod.md). */
export const EDITIONS = ['first', 'retail'] as const;
export type Edition = (typeof EDITIONS)[number];

const OTHER_NAMES: Record<Edition, RegExp> = {
  first: /^(first|oem|pod1|1)$/i,
  retail: /^(retail|pod2?|2)$/i,
};

export function editionNamed(text: string): Edition | undefined {
  return EDITIONS.find((edition) => OTHER_NAMES[edition].test(text.trim()));
}
