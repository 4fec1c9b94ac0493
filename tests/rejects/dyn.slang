#language slang 2026
interface IStatic {}
dyn interface IGeneric<T> {} // error: cannot be generic
dyn interface IDerived : IStatic {} // error: inherits only from others of its kind
dyn interface IMembers
{
    associatedtype Item; // error: no associated types
    void any<T>(); // error: no generic methods
    [mutating] void change(); // error: no `[mutating]` methods
}
dyn interface IPlain {}
struct Textured : IPlain { Texture2D texture; } // error: holds only plain data
struct Boxed<T> : IPlain {} // error: nor a generic type
[COM("111702C2-2FD7-46F9-A318-BBBAD3A39E02")] interface IHost {}
struct Guest : IHost {} // error: only a class of the host
