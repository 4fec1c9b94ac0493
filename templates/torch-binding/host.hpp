// What the Python module has beside cuda/common.hpp, in pieces as there. slangtorch builds it without optimisation,
// where the standard library's containers would take most of a launch's time, so it has none.

//: bit_cast
template <class To, class From> ARGOT_INLINE To bit_cast(From from)
{
    To to{};
    memcpy(&to, &from, sizeof(To) < sizeof(From) ? sizeof(To) : sizeof(From));
    return to;
}

//: exported Raised Call current_call keep refuse python_tuple
// Thrown once Python's error is set.
struct Raised {};

// What one call from Python holds on to.
struct Call
{
    // Lists: of references, and of the tensors among its parameters, each in a tuple with its name.
    PyObject *kept, *tensors;
    long device;
    Call* outer;
};
static thread_local Call* current_call;

// Takes a new reference until the call ends.
ARGOT_INLINE PyObject* keep(PyObject* object)
{
    if (!object)
        throw Raised();
    int status = PyList_Append(current_call->kept, object);
    Py_DECREF(object);
    if (status < 0)
        throw Raised();
    return object;
}

template <class... A> [[noreturn]] ARGOT_INLINE void refuse(PyObject* type, const char* format, A... values)
{
    PyErr_Format(type, format, values...);
    throw Raised();
}

ARGOT_INLINE PyObject* python_tuple(std::initializer_list<PyObject*> items)
{
    PyObject* tuple = keep(PyTuple_New(items.size()));
    Py_ssize_t index = 0;
    for (PyObject* item : items)
    {
        item = item ? item : Py_None;
        Py_INCREF(item);
        PyTuple_SET_ITEM(tuple, index++, item);
    }
    return tuple;
}

template <class F> ARGOT_INLINE PyObject* exported(const char* name, Py_ssize_t given, Py_ssize_t wanted, F body)
{
    if (given != wanted)
        return PyErr_Format(PyExc_TypeError, "`%s` takes %zd argument(s), not %zd", name, wanted, given);
    Call call{PyList_New(0), nullptr, -1, current_call};
    if (!call.kept)
        return nullptr;
    current_call = &call;
    PyObject* result = nullptr;
    try
    {
        call.tensors = keep(PyList_New(0));
        result = body();
        result = result ? result : Py_None;
        Py_INCREF(result);
    }
    catch (const Raised&) {}
    current_call = call.outer;
    Py_DECREF(call.kept);
    return result;
}

//: half to_float to_half
#if PY_VERSION_HEX < 0x030B0000
#define PyFloat_Pack2(value, bytes, order) _PyFloat_Pack2(value, (unsigned char*)bytes, order)
#define PyFloat_Unpack2(bytes, order) _PyFloat_Unpack2((const unsigned char*)bytes, order)
#endif
struct half { unsigned short bits; };
ARGOT_INLINE float to_float(half a) { return PyFloat_Unpack2((const char*)&a.bits, PY_LITTLE_ENDIAN); }
ARGOT_INLINE half to_half(double a)
{
    // Python refuses what rounds to infinity.
    half r;
    PyFloat_Pack2(fabs(a) >= 65520 ? a * HUGE_VAL : a, (char*)&r.bits, PY_LITTLE_ENDIAN);
    return r;
}
#define ARGOT_HALF(op) \
    ARGOT_INLINE half operator op(half a, half b) { return to_half(to_float(a) op to_float(b)); } \
    ARGOT_INLINE void operator op##=(half& a, half b) { a = a op b; }
ARGOT_HALF(+) ARGOT_HALF(-) ARGOT_HALF(*) ARGOT_HALF(/)
ARGOT_INLINE half operator-(half a) { return {(unsigned short)(a.bits ^ 0x8000)}; }

//: scalar_countbits scalar_reversebits scalar_firstbithigh scalar_firstbitlow
ARGOT_INLINE unsigned scalar_countbits(unsigned a) { return a ? 1 + scalar_countbits(a & (a - 1)) : 0; }
ARGOT_INLINE unsigned scalar_firstbitlow(unsigned a) { return a ? scalar_countbits((a & -a) - 1) : ~0u; }
ARGOT_INLINE unsigned scalar_firstbithigh(unsigned a) { return a ? 1 + scalar_firstbithigh(a >> 1) : ~0u; }
ARGOT_INLINE unsigned scalar_firstbithigh(int a) { return scalar_firstbithigh((unsigned)(a < 0 ? ~a : a)); }
ARGOT_INLINE unsigned scalar_reversebits(unsigned a)
{
    unsigned reversed = 0;
    for (int bit = 0; bit < 32; bit++)
        reversed = reversed << 1 | (a >> bit & 1);
    return reversed;
}

//: to_python
template <class T> ARGOT_INLINE PyObject* to_python(T value)
{
    if constexpr (std::is_same_v<T, const char*>)
        return keep(PyUnicode_FromString(value));
    else if constexpr (std::is_same_v<T, bool>)
        return value ? Py_True : Py_False;
    else if constexpr (std::is_same_v<T, half>)
        return keep(PyFloat_FromDouble(to_float(value)));
    else if constexpr (std::is_floating_point_v<T>)
        return keep(PyFloat_FromDouble(value));
    else
        return keep(std::is_signed_v<T> ? PyLong_FromLongLong(value) : PyLong_FromUnsignedLongLong(value));
}

//: items_of read_numbers read_address read_number read_nested
ARGOT_INLINE PyObject** items_of(PyObject* object, const char* name, Py_ssize_t count)
{
    if (!PyTuple_Check(object) && !PyList_Check(object) || PySequence_Fast_GET_SIZE(object) != count)
        refuse(PyExc_TypeError, "`%s` must be a tuple of %zd, not %R", name, count, object);
    return PySequence_Fast_ITEMS(PyTuple_Check(object) ? object : keep(PySequence_Tuple(object)));
}

template <class T> ARGOT_INLINE T read_number(PyObject* object, const char* name)
{
    T value;
    bool fits = true;
    if constexpr (std::is_same_v<T, half>)
        value = to_half(PyFloat_AsDouble(object));
    else if constexpr (std::is_floating_point_v<T>)
        value = PyFloat_AsDouble(object);
    else if (PyObject* integer = PyNumber_Index(object))
    {
        using Wide = std::conditional_t<std::is_signed_v<T>, long long, unsigned long long>;
        Wide wide = std::is_signed_v<T> ? PyLong_AsLongLong(keep(integer)) : PyLong_AsUnsignedLongLong(keep(integer));
        value = wide;
        fits = value == wide;
    }
    if (PyErr_Occurred() || !fits)
    {
        PyErr_Clear();
        refuse(PyExc_TypeError, "`%s` cannot hold %R", name, object);
    }
    return value;
}

// Gives how many numbers `object` holds, and reads those that there is `room` for.
template <class T>
ARGOT_INLINE size_t read_nested(PyObject* object, const char* name, T* numbers, size_t room, int depth)
{
    if (depth == 0 || !PyTuple_Check(object) && !PyList_Check(object))
    {
        if (room > 0)
            *numbers = read_number<T>(object, name);
        return 1;
    }
    size_t count = 0, length = PySequence_Fast_GET_SIZE(object);
    PyObject** items = items_of(object, name, length);
    for (size_t index = 0; index < length; index++)
    {
        size_t filled = count < room ? count : room;
        count += read_nested(items[index], name, numbers + filled, room - filled, depth - 1);
    }
    return count;
}

// A scalar, a vector, or a matrix row by row.
template <class T> ARGOT_INLINE void read_numbers(PyObject* object, const char* name, T* numbers, size_t count)
{
    if (read_nested(object, name, numbers, count, 3) != count)
        refuse(PyExc_TypeError, "`%s` must have %zu number(s), not %R", name, count, object);
}

template <class T> ARGOT_INLINE void read_address(PyObject* object, const char* name, T*& pointer)
{
    pointer = (T*)read_number<unsigned long long>(object, name);
}

//: Element interned attribute torch_member call_method dtype_of read_tensor check_tensor
struct Element
{
    bool is_number, is_float, is_signed;
    int bits, count, alignment;
    int size() const { return is_number ? bits / 8 : 1; }
};

// Python finds an attribute several times as fast by a name that it has seen before, so each use makes its name once.
#define ARGOT_NAME(text) [] { static PyObject* name; return interned(name, text); }()
ARGOT_INLINE PyObject* interned(PyObject*& name, const char* text)
{
    if (!name && !(name = PyUnicode_InternFromString(text)))
        throw Raised();
    return name;
}

ARGOT_INLINE PyObject* attribute(PyObject* object, PyObject* name) { return keep(PyObject_GetAttr(object, name)); }

ARGOT_INLINE PyObject* torch_member(PyObject* name)
{
    static PyObject* torch;
    if (!torch && !(torch = PyImport_ImportModule("torch")))
        throw Raised();
    return attribute(torch, name);
}

ARGOT_INLINE PyObject* call_method(void* object, PyObject* name, PyObject* argument = nullptr)
{
    return keep(PyObject_CallMethodObjArgs((PyObject*)object, name, argument, nullptr));
}

// PyTorch can do little with wide unsigned integers, so signed ones stand for them unless `is_exact`.
ARGOT_INLINE PyObject* dtype_of(Element element, bool is_exact = false)
{
    static const char* const kinds[] = {"bool", "float%d", "uint%d", "int%d"};
    static PyObject* known[4][9];
    bool is_unsigned = !element.is_signed && (is_exact || element.bits == 8);
    int kind = !element.is_number ? 0 : element.is_float ? 1 : is_unsigned ? 2 : 3;
    PyObject*& dtype = known[kind][element.size()];
    if (!dtype)
    {
        dtype = torch_member(keep(PyUnicode_FromFormat(kinds[kind], element.bits)));
        Py_INCREF(dtype);
    }
    return dtype;
}

ARGOT_INLINE void check_tensor(PyObject* tensor, Element element, const char* name)
{
    if (!PyObject_TypeCheck(tensor, (PyTypeObject*)torch_member(ARGOT_NAME("Tensor"))))
        refuse(PyExc_TypeError, "`%s` must be a tensor, not a %s", name, Py_TYPE(tensor)->tp_name);
    PyObject* dtype = attribute(tensor, ARGOT_NAME("dtype"));
    if (dtype != dtype_of(element) && dtype != dtype_of(element, true))
        refuse(PyExc_RuntimeError, "`%s` must be a tensor of %S, not of %S", name, dtype_of(element), dtype);
}

template <class T> ARGOT_INLINE void read_tensor(T& out, PyObject* tensor, Element element, const char* name)
{
    check_tensor(tensor, element, name);
    if (PyList_Append(current_call->tensors, keep(Py_BuildValue("Oy", tensor, name))) < 0)
        throw Raised();
    memcpy(&out, &tensor, sizeof out);
}

//: read_view View
// The library's `TensorView`. Its strides are in bytes.
struct View { void* data; unsigned strides[5], sizes[5], dims; };

// `rank` is how many indices the kernel gives it. A tensor without a name may be one of the call's parameters.
template <class T> ARGOT_INLINE void read_view(T& out, void* object, Element element, size_t rank, const char* name)
{
    PyObject* tensor = (PyObject*)object;
    for (Py_ssize_t index = 0; !name && index < PyList_GET_SIZE(current_call->tensors); index++)
        if (PyObject* named = PyList_GET_ITEM(current_call->tensors, index); PyTuple_GET_ITEM(named, 0) == tensor)
            name = PyBytes_AS_STRING(PyTuple_GET_ITEM(named, 1));
    name = name ? name : "tensor";
    check_tensor(tensor ? tensor : Py_None, element, name);
    if (attribute(tensor, ARGOT_NAME("is_cuda")) != Py_True)
        refuse(PyExc_RuntimeError, "`%s` must be on a CUDA device, not on %S", name,
            attribute(tensor, ARGOT_NAME("device")));
    long device = PyLong_AsLong(call_method(tensor, ARGOT_NAME("get_device")));
    PyObject *sizes = attribute(tensor, ARGOT_NAME("shape")), *strides = call_method(tensor, ARGOT_NAME("stride"));
    size_t dims = PyTuple_Size(sizes), least = rank + (element.count > 1);
    if (dims > 5)
        refuse(PyExc_RuntimeError, "`%s` must have %zu to 5 dimensions, not %zu", name, least, dims);
    View view{PyLong_AsVoidPtr(call_method(tensor, ARGOT_NAME("data_ptr"))), {}, {}, (unsigned)dims};
    size_t low_bits = (size_t)view.data, total = 1;
    for (size_t axis = 0; axis < dims; axis++)
    {
        long long size = PyLong_AsLongLong(PyTuple_GetItem(sizes, axis));
        long long stride = PyLong_AsLongLong(PyTuple_GetItem(strides, axis)) * element.size();
        if ((stride | size) >> 32)
            refuse(PyExc_RuntimeError, "`%s` has a size or a stride that 32 bits cannot hold", name);
        view.strides[axis] = stride;
        view.sizes[axis] = size;
        low_bits |= axis + 1 < dims && size > 1 ? stride : 0;
        total *= size;
    }
    // slangtorch fills in a tensor of one number for a gradient that is not given.
    bool is_placeholder = total <= 1;
    if (!is_placeholder && current_call->device >= 0 && device != current_call->device)
        refuse(PyExc_RuntimeError, "`%s` is on device %ld, but the tensors before it are on %ld", name, device,
            current_call->device);
    if (!is_placeholder)
        current_call->device = device;
    if (dims < least && !is_placeholder)
        refuse(PyExc_RuntimeError, "`%s` must have %zu to 5 dimensions, not %zu", name, least, dims);
    if (element.count > 1 && !is_placeholder)
    {
        if (view.strides[dims - 1] != element.size() || view.sizes[dims - 1] != element.count)
            refuse(PyExc_RuntimeError, "the last dimension of `%s` must be %d numbers side by side", name,
                element.count);
        if (low_bits % element.alignment)
            refuse(PyExc_RuntimeError, "the vectors of `%s` must be aligned to %d bytes", name, element.alignment);
    }
    memcpy(&out, &view, sizeof out);
}

//: tensor_dims tensor_size tensor_stride tensor_address tensor_fill tensor_like tensor_alloc
ARGOT_INLINE unsigned tensor_dims(void* tensor) { return PyLong_AsLong(call_method(tensor, ARGOT_NAME("dim"))); }
ARGOT_INLINE unsigned tensor_size(void* tensor, unsigned axis)
{
    return PyLong_AsLongLong(call_method(tensor, ARGOT_NAME("size"), to_python(axis)));
}
ARGOT_INLINE unsigned tensor_stride(void* tensor, unsigned axis)
{
    return PyLong_AsLongLong(call_method(tensor, ARGOT_NAME("stride"), to_python(axis)));
}
ARGOT_INLINE void* tensor_address(void* tensor)
{
    return PyLong_AsVoidPtr(call_method(tensor, ARGOT_NAME("data_ptr")));
}
template <class T> ARGOT_INLINE void tensor_fill(void* tensor, T value)
{
    call_method(tensor, ARGOT_NAME("fill_"), to_python(value));
}
ARGOT_INLINE void* tensor_like(void* tensor)
{
    return keep(PyObject_CallFunctionObjArgs(torch_member(ARGOT_NAME("empty_like")), (PyObject*)tensor, nullptr));
}

// A vector's components are one more dimension. The tensor is on the device of the call's first CUDA tensor.
template <class S> ARGOT_INLINE void* tensor_alloc(Element element, S sizes)
{
    PyObject* shape = keep(PyList_New(0));
    for (unsigned size : sizes.data)
        PyList_Append(shape, to_python(size));
    if (element.count > 1)
        PyList_Append(shape, to_python(element.count));
    PyObject* device = to_python("cuda");
    for (Py_ssize_t index = PyList_GET_SIZE(current_call->tensors); index-- > 0;)
    {
        PyObject* tensor = PyTuple_GET_ITEM(PyList_GET_ITEM(current_call->tensors, index), 0);
        if (attribute(tensor, ARGOT_NAME("is_cuda")) == Py_True)
            device = attribute(tensor, ARGOT_NAME("device"));
    }
    PyObject* options = keep(Py_BuildValue("{sOsO}", "dtype", dtype_of(element), "device", device));
    return keep(PyObject_Call(torch_member(ARGOT_NAME("empty")), python_tuple({shape}), options));
}

//: launch_kernel
// `given` holds the sizes of the grid and of a block, and then the kernel's arguments.
template <class T> ARGOT_INLINE void launch_kernel(const char* kernel, const T& given)
{
    long device = current_call->device;
    if (device < 0)
        device = PyLong_AsLong(call_method(torch_member(ARGOT_NAME("cuda")), ARGOT_NAME("current_device")));
    PyObject* method = ARGOT_NAME("_cuda_getCurrentRawStream");
    void* stream = PyLong_AsVoidPtr(call_method(torch_member(ARGOT_NAME("_C")), method, to_python(device)));
    if (const char* error = argot_launch(kernel, &given, device, stream))
        refuse(PyExc_RuntimeError, "cannot launch `%s`: %s", kernel, error);
}
