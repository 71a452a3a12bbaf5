export const sensesTexts = {
  idle: 'You have been idle for a while.',
  stuck: 'You seem to be stuck.',
};
