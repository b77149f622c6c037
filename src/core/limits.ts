/** Past these, input is refused. Each model states its own limit on units. */
export const LIMITS = {
  resourceAmount: 1e15,
  numberSize: 1e9,
  decimalPlaces: 18,
  unitTypes: 256,
  modifiersPerSide: 1000,
  partiesPerSide: 100,
  documentBytes: 4 * 1024 * 1024,
  nesting: 32,
  extendsChain: 16,
  idLength: 64,
  textLength: 256,
} as const;
