// Functions on types of any kind. The checker knows scalars, vectors, matrices, arrays, pointers, `Optional` and
// `Tuple` itself; lowering carries out the `builtin.` operations.

__intrinsic_op("builtin.is_float") bool __isFloat<T>();
__intrinsic_op("builtin.is_signed") bool __isSigned<T>();
__intrinsic_op("builtin.bit_width") int __bitWidth<T>();
__intrinsic_op("builtin.component_count") int __componentCount<T>();

// slangc's names, which shaders that were written for it call.
[ForceInline] bool __isInt<T>() { return __isSignedInt<T>() || __isUnsignedInt<T>(); }
[ForceInline] bool __isSignedInt<T>() { return __isSigned<T>(); }
[ForceInline]
bool __isUnsignedInt<T>() { return __bitWidth<T>() > 0 && !__isSigned<T>() && !__isFloat<T>() && !__isBool<T>(); }
[ForceInline] bool __isBool<T>() { return T is bool; }
[ForceInline] bool __isHalf<T>() { return T is half; }
[ForceInline] bool __isVector<T>() { return __componentCount<T>() > 1; }
[ForceInline] bool __type_equals<T, U>() { return T is U; }
[ForceInline] T __default<T>() { return {}; }
__intrinsic_op("builtin.reinterpret") To __slang_noop_cast<To, From>(From value);
[ForceInline]
To __realCast<To : __BuiltinFloatingPointType, From : __BuiltinFloatingPointType>(From x) { return To(x); }
[ForceInline] To __intCast<To : __BuiltinType, From : __BuiltinType>(From x) { return To(x); }

/// A number as a floating-point type.
[ForceInline] To floatCast<To : __BuiltinFloatingPointType, From : __BuiltinType>(From x) { return To(x); }

/// The last argument of `matrix` for one that is stored row by row.
static const int kRowMajorMatrixLayout = 1;
/// The last argument of `matrix` for one that is stored column by column.
static const int kColumnMajorMatrixLayout = 2;

/// The same bits as another type of the same size.
__intrinsic_op("builtin.bit_cast") To bit_cast<To, From>(From value);
/// The same bytes as another type, which may have another size.
__intrinsic_op("builtin.reinterpret") To reinterpret<To, From>(From value);
/// An interface value from the number of a conforming type and that type's bytes.
__intrinsic_op("builtin.dynamic_object") I createDynamicObject<I, Data>(uint typeId, Data data);
__intrinsic_op("builtin.dynamic_object") I createDynamicObject<I>(uint typeId);
/// The hash of a string literal, which reflection lists.
__intrinsic_op("builtin.string_hash") int getStringHash(String text);
/// Stops the compilation if a constant condition is false.
__intrinsic_op("builtin.static_assert") void static_assert(bool condition);
__intrinsic_op("builtin.static_assert") void static_assert(bool condition, String message);

// Say that a parameter is left alone on purpose.
/// Says that a value is not read on purpose.
__intrinsic_op("builtin.nothing") void unused<T>(__constref T value);
/// Says that a parameter is not written on purpose.
__intrinsic_op("builtin.nothing") void unmodified<T>(__constref T value);

// Unlike `?:`, `&&` and `||`, these evaluate every argument, and work on each component.
/// Chooses between two values for each component; both are evaluated.
__intrinsic_op("select") T select<T>(bool condition, T then, T otherwise);
__intrinsic_op("select") T select<T : __Values>(__Like<T, bool> condition, T then, T otherwise);
__intrinsic_op("select")
vector<T, N> select<T, let N : int>(vector<bool, N> condition, vector<T, N> then, vector<T, N> otherwise);
__intrinsic_op("select")
matrix<T, R, C> select<T, let R : int, let C : int>(matrix<bool, R, C> condition, matrix<T, R, C> then,
    matrix<T, R, C> otherwise);
[ForceInline] Optional<T> select<T>(bool condition, T then, Optional<T> otherwise)
{
    return select<Optional<T>>(condition, then, otherwise);
}
[ForceInline] Optional<T> select<T>(bool condition, Optional<T> then, T otherwise)
{
    return select<Optional<T>>(condition, then, otherwise);
}
/// Whether both hold, for each component; both are evaluated.
[ForceInline] __Like<T, bool> and<T : __Values>(T a, T b) { return __Like<T, bool>(a) & __Like<T, bool>(b); }
/// Whether either holds, for each component; both are evaluated.
[ForceInline] __Like<T, bool> or<T : __Values>(T a, T b) { return __Like<T, bool>(a) | __Like<T, bool>(b); }

extension<T> Array<T>
{
    /// How many elements there are.
    [constref] __intrinsic_op("builtin.count") int getCount();
}

extension<T, let N : int> Array<T, N> : IRWArray<T>
{
    [constref] __intrinsic_op("builtin.count") int getCount();
}

extension<T, let N : int> vector<T, N> : IRWArray<T>
{
    /// How many elements there are.
    __intrinsic_op("builtin.count") int getCount();
}

extension<T, let R : int, let C : int> matrix<T, R, C> : IRWArray<vector<T, C>>
{
    /// How many elements there are.
    __intrinsic_op("builtin.count") int getCount();
}

/// An array with this value in every element.
[ForceInline] Array<T, N> makeArrayFromElement<T, let N : int>(T element)
{
    T array[N];
    for (int i = 0; i < N; i++)
        array[i] = element;
    return array;
}

// A value that generic arguments can leave out, at no cost in storage.
/// A value that generic arguments can leave out, at no cost in storage.
struct Conditional<T, let HasValue : bool>
{
    // Only for the checker to see: the whole is lowered to a plain `T`, or to nothing.
    T __storage[HasValue];

    __implicit_conversion(200) [ForceInline] __init(T value) { set(value); }
    __implicit_conversion(200) [ForceInline] __init(Optional<T> value) { if (value.hasValue) set(value.value); }
    /// Stores a value, if there is room for one.
    [mutating] [ForceInline] void set(T value) { if (HasValue) this = __same<This>(value); }

    /// The value, or `none` if it is left out.
    [ForceInline] Optional<T> get()
    {
        if (HasValue)
            return __same<T>(this);
        return none;
    }
}

extension<T> Optional<T>
{
    __implicit_conversion(200) [ForceInline]
    __init<let HasValue : bool>(Conditional<T, HasValue> value) { this = value.get(); }
}

// Between types that are lowered to one.
__intrinsic_op("builtin.same") To __same<To, From>(From value);

// What `Ptr` takes after its pointee. Every pointer that can be stored points into device memory.
/// What a pointer may do with its memory.
enum Access { ReadWrite, Read, Immutable }
/// The kind of memory that a pointer points into.
enum AddressSpace { Device, GroupShared }
/// A pointer to memory that nothing changes while the shader runs.
typealias ImmutablePtr<T, let S : AddressSpace = AddressSpace.Device, L : IBufferDataLayout = DefaultDataLayout>
    = Ptr<T, Access.Immutable, S, L>;
/// A pointer whose memory has a layout of its own.
typealias LayoutPtr<T, L : IBufferDataLayout> = Ptr<T, Access.ReadWrite, AddressSpace.Device, L>;

/// A pointer for reading a buffer by its address.
struct ConstBufferPointer<T, let Alignment : int = 16>
{
    /// The address, as a pointer.
    T* _ptr;

    [ForceInline] __init(T* target) { _ptr = target; }
    [ForceInline] __init(uint64_t address) { _ptr = Ptr<T>(address); }
    /// The pointer with this address.
    [ForceInline] static This fromUInt(uint64_t address) { return This(address); }
    /// The address as an integer.
    [ForceInline] uint64_t toUInt() { return uint64_t(_ptr); }
    /// Whether it is not null.
    [ForceInline] bool isValid() { return _ptr != nullptr; }
    /// The address, as a plain pointer.
    [ForceInline] T* getPtr() { return _ptr; }
    /// What lies at the address.
    [ForceInline] T get() { return *_ptr; }
    __subscript<I : __BuiltinIntegerType>(I index) -> T { [ForceInline] get { return _ptr[index]; } }
}

// DXC's spelling of a pointer.
/// The built-ins that DXC offers for Vulkan.
namespace vk
{
    /// A buffer's address, with the type and alignment of what lies there.
    struct BufferPointer<T, let Alignment : int = 0>
    {
        /// The address, as a pointer.
        T* _ptr;

        [ForceInline] __init(T* target) { _ptr = target; }
        [ForceInline] __init(uint64_t address) { _ptr = Ptr<T>(address); }
        /// What lies at the address.
        __ref T Get() { return *_ptr; }
    }

    /// The same address, as a pointer to another type.
    [ForceInline]
    BufferPointer<To, A> static_pointer_cast<To, let A : int = 0, From, let B : int>(BufferPointer<From, B> from)
    {
        return BufferPointer<To, A>(uint64_t(from._ptr));
    }

    /// The same address, as a pointer to another type.
    [ForceInline]
    BufferPointer<To, A> reinterpret_pointer_cast<To, let A : int = 0, From, let B : int>(BufferPointer<From, B> from)
    {
        return static_pointer_cast<To, A>(from);
    }
}

// A larger alignment than the type's own is only a promise, which the output need not repeat.
/// Reads through a pointer whose address is a multiple of the given alignment.
[ForceInline]
T loadAligned<let Alignment : int, T, let A : Access, let S : AddressSpace, L : IBufferDataLayout>(
    Ptr<T, A, S, L> pointer)
{
    return *pointer;
}
/// Writes through a pointer whose address is a multiple of the given alignment.
[ForceInline] void storeAligned<let Alignment : int, T, let S : AddressSpace, L : IBufferDataLayout>(
    Ptr<T, Access.ReadWrite, S, L> pointer, T value)
{
    *pointer = value;
}

/// The threads that an access is made visible to.
enum MemoryScope { CrossDevice, Device, Workgroup, Subgroup, Invocation, QueueFamily, ShaderCallKHR }

// What one of these stores, another invocation can load with no barrier between.
/// Reads through a pointer, and sees what other threads of the scope have written.
__intrinsic_op("builtin.load_coherent")
T loadCoherent<let Alignment : int, let Scope : MemoryScope, T, let A : Access, let S : AddressSpace,
    L : IBufferDataLayout>(Ptr<T, A, S, L> pointer);
/// Writes through a pointer, for other threads of the scope to see.
__intrinsic_op("builtin.store_coherent")
void storeCoherent<let Alignment : int, let Scope : MemoryScope, T, let S : AddressSpace, L : IBufferDataLayout>(
    Ptr<T, Access.ReadWrite, S, L> pointer, T value);

enum _AttributeTargets { Struct, Var, Function, Param }
