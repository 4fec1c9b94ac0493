/** What `argotc -reflection-json` writes, in slangc's schema. */
export interface Reflection {
  parameters: Variable[];
  entryPoints: EntryPoint[];
  /** The buffer that holds the plain data among the global parameters. */
  uniformBuffer?: Slots & { size: number };
  bindlessSpaceIndex?: number;
}

export interface EntryPoint {
  name: string;
  stage: string;
  parameters?: Variable[];
  result?: Variable;
  /** An axis that a specialisation constant sets is 0. */
  threadGroupSize?: [number, number, number];
  waveSize?: number;
  usesAnySampleRateInput?: true;
  /** Every global parameter, and whether this entry point uses it. */
  bindings: ({ name: string } & Placed<Binding & { used: 0 | 1 }>)[];
  uniformBuffer?: Slots & { size: number };
  /** For each kind of slot, where the indices of its parameters count from. */
  parameterBase?: Slots[];
}

/** It has `binding` for one, and `bindings` for several. */
export interface Placed<B = Binding> {
  binding?: B;
  bindings?: B[];
}

export interface Variable extends Placed {
  name?: string;
  type: Type;
  format?: string;
  stage?: string;
  semanticName?: string;
  semanticIndex?: number;
  userAttribs?: Attribute[];
}

export interface Attribute {
  name: string;
  arguments: (number | string)[];
}

export type Binding = Bytes | Slots;

export interface Bytes {
  kind: "uniform";
  offset: number;
  size: number | null;
  elementStride: number;
}

/** In WGSL, a `descriptorTableSlot` has `@binding(index)` in `@group(space)`. */
export interface Slots {
  kind:
    | "descriptorTableSlot"
    | "subElementRegisterSpace"
    | "varyingInput"
    | "varyingOutput"
    | "specializationConstant"
    | "pushConstantBuffer"
    | "constantBuffer"
    | "shaderResource"
    | "unorderedAccess"
    | "samplerState"
    | "inputAttachmentIndex"
    | "shaderRecord"
    | "rayPayload"
    | "hitAttributes"
    | "callablePayload";
  index: number;
  /** 0 where it is left out. */
  space?: number;
  /** 1 where it is left out. */
  count?: number | "unbounded";
}

export type Type = Shape & {
  sizes?: { kind: Binding["kind"]; value: number | "unbounded"; alignment?: number }[];
};

export type Shape =
  | { kind: "scalar"; scalarType: string }
  | { kind: "vector"; elementCount: number; elementType: Type }
  | { kind: "matrix"; rowCount: number; columnCount: number; elementType: Type }
  | { kind: "array"; elementCount: number; elementType: Type; uniformStride?: number }
  | { kind: "struct"; name?: string; fields: Variable[]; userAttribs?: Attribute[] }
  | { kind: "pointer"; valueType: string }
  | {
      kind: "constantBuffer" | "parameterBlock" | "textureBuffer" | "outputStream";
      elementType: Type;
      containerVarLayout: Placed;
      elementVarLayout: Variable;
    }
  | {
      kind: "resource";
      baseShape: string;
      access?: "readWrite" | "write" | "rasterOrdered" | "append" | "consume";
      array?: true;
      multisample?: true;
      combined?: true;
      resultType?: Type;
    }
  | { kind: "samplerState" | "None" };
