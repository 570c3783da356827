export type ExplainViewMessage = { readonly type: "explain" } | { readonly type: "explainCancel" };

export type ExplainHostMessage = { readonly type: "explainProgress"; readonly share: number };
