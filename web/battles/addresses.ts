export const BATTLES = "#/campaign/battles";
export const NEW_BATTLE = `${BATTLES}/new`;
export const addressOf = (id: string): string => `${BATTLES}/${id}`;
