import { z } from 'zod';

// An extension's content security policy forbids the code that zod would otherwise generate.
z.config({ jitless: true });

export { z };
