// Each fault in a `spirv_asm` block is found where it is written, whether or not the code is reached.

int faulty(const int fixed, int x)
{
    spirv_asm { OpNothing 1 }; // error: no instruction `OpNothing`
    spirv_asm { %a : $$int = OpIAdd $x }; // error: needs 1 more operand(s)
    spirv_asm { %a : $$int = OpSNegate $x $x }; // error: too many operands
    spirv_asm { %a : $$int = OpSNegate %b }; // error: no instruction defines `%b`
    spirv_asm { %a : $$int = OpUndef; %a : $$int = OpUndef }; // error: defined twice
    spirv_asm { %a : $$int = OpSNegate x }; // error: a Slang value is written `$x`
    spirv_asm { %a = OpStore &x $x }; // error: gives no value to assign
    spirv_asm { %a = OpSNegate $x }; // error: needs a type
    spirv_asm { %a : $$int = OpTypeBool }; // error: a value without a type
    spirv_asm { result : $$int = OpUndef; OpNop }; // error: only the last instruction
    spirv_asm { %t = OpTypeBool; result : %t = OpUndef }; // error: needs a Slang type
    spirv_asm { %a : $$int = OpLoad builtin(Nowhere : int) }; // error: no built-in `Nowhere`
    spirv_asm { OpFunctionEnd }; // error: cannot stand inside a function
    spirv_asm { %a : $$int = OpSNegate $() }; // error: expected something
    spirv_asm { OpStore &fixed $x }; // error: `fixed` is constant
    return spirv_asm { result : $$int = OpSNegate $missing }; // error: unknown name `missing`
}

[numthreads(1, 1, 1)]
void main() {}
