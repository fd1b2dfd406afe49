import { test } from 'vitest';
import { extensionAlone } from '../support/alone';
import { expectStakes } from '../support/stakes';
import { MORE_CASES } from '../support/stakes-cases';

const alone = extensionAlone();

test.each(Object.entries(MORE_CASES))('the card tells the stakes of %s', (_, stakesCase) =>
  expectStakes(alone, stakesCase),
);
