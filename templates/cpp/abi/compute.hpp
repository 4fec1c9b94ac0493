// slangc's prelude declares the same two structs, so a host may include either.
#if !defined(ARGOT_COMPUTE_ABI) && !defined(SLANG_PRELUDE_CPP_TYPES_H)
#define ARGOT_COMPUTE_ABI
struct ArgotUint3 {
    uint32_t x, y, z;
};

// The groups from `startGroupID` up to, but not including, `endGroupID`.
struct ComputeVaryingInput {
    ArgotUint3 startGroupID, endGroupID;
};

struct ComputeThreadVaryingInput {
    ArgotUint3 groupID, groupThreadID;
};
#endif
