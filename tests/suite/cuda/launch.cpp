// Stands in for the CUDA file: it hands each launch to `torch.launched`, with the address of its arguments.

#include <Python.h>

extern "C" const char* argot_launch(const char* kernel, const void* bytes, int device, void* stream)
{
    PyObject* torch = PyImport_ImportModule("torch");
    return PyObject_CallMethod(torch, "launched", "snin", kernel, bytes, device, stream) ? nullptr : "it failed";
}
