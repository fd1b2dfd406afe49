// The cells of the matrix that `npm test` leaves out.
import { isEssential, libraryConformance } from '../support/library-conformance';
import { throughRelay } from '../support/relayed';

libraryConformance(throughRelay(), (cell) => !isEssential(cell));
