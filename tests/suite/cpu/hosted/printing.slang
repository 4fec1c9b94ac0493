__target_intrinsic(cpp, "hypot($0.x, $0.y)") float cLength(float2 v);
__target_intrinsic(cpp, "frexp($0, &$1)") float cSplit(float x, out int exponent);
__target_intrinsic(cpp, "$TR{$0.y, $0.x}") int2 cSwapped(int2 v);

[numthreads(3, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    if (id != 1)
        printf("thread %u: %d %4.1f %x\n", id, int(id) - 1, 2 + 0.75 * id, 255 + id);
    if (id == 2)
    {
        printf("%.1v2f %s %llu 100%% %n %d\n", half2(1.5, id), "text", uint64_t(-1));
        int exponent;
        cSplit(100.0 * id, exponent);
        printf("%g %d %v2d\n", cLength(float2(1 + id, 4)), exponent, cSwapped(int2(1, id)));
    }
}
