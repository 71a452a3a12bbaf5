// Rewrites the committed files that are derived from the built package. Tests fail while one is out of date.
import { writeFileSync } from 'node:fs';
import { apiListing } from './api-listing.mjs';
import { rulesReference } from './rules-reference.mjs';

writeFileSync('docs/rules-reference.md', rulesReference());
writeFileSync('test/api.txt', apiListing());
