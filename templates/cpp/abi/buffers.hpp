#ifndef ARGOT_BUFFER_ABI
#define ARGOT_BUFFER_ABI
namespace argot {

template <class T> using Pointer = T*;

// A structured or typed buffer, or an unbounded array. A byte-address buffer counts bytes.
template <class T> struct Buffer {
    T* data;
    size_t count;
};

// An append or consume buffer.
template <class T> struct CountedBuffer {
    Buffer<T> elements;
    Buffer<uint32_t> counter;
};

}  // namespace argot
#endif
