import { defineOrganisation, type NormDefinition } from 'mas-jest';

interface Changes {
  /** How many greeters the team needs. */
  readonly greeters?: number;
  /** How the norms bind each role to its mission. */
  readonly type?: NormDefinition['type'];
  /** Whether a greeter is obliged to compute as well. */
  readonly greetersCompute?: boolean;
}

/** A team that looks who is there, greets them, and works something out. */
export function school({ greeters = 1, type = 'obligation', greetersCompute = false }: Changes = {}) {
  return defineOrganisation({
    roles: { greeter: {}, observer: {}, computer: {} },
    group: { id: 'team', roles: { greeter: { min: greeters }, observer: { min: 1 }, computer: { min: 1 } } },
    schemes: {
      lesson: {
        goal: { id: 'taught', sequence: ['observe', { id: 'greeting', ttf: '1 minute' }, 'compute'] },
        missions: {
          mObserve: { min: 1, goals: ['observe'] },
          mGreeting: { min: 1, goals: ['greeting'] },
          mCompute: { min: 1, goals: ['compute'] },
        },
      },
    },
    norms: {
      n1: { type, role: 'observer', mission: 'mObserve' },
      n2: { type, role: 'greeter', mission: 'mGreeting' },
      n3: { type, role: 'computer', mission: 'mCompute' },
      ...(greetersCompute && { n4: { type: 'obligation', role: 'greeter', mission: 'mCompute' } as const }),
    },
  });
}
