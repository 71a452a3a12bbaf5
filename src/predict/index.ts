export { predictor, predictorWith } from './predictor.js';
