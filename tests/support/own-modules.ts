// Test files share their modules. One that mocks a module imports this first, and gets its own.
import { afterAll, vi } from 'vitest';

vi.resetModules();
afterAll(() => void vi.resetModules());
