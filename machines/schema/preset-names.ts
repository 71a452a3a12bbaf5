/** The names that `rules` and `extends` accept. */
export const presetNames = ['default', 'roleplay', 'survival', 'horror', 'tiles', 'blank'] as const;
/** One of the rule sets that ship with vitalchart. */
export type PresetName = (typeof presetNames)[number];
