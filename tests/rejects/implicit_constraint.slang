struct Plain { int value; __init(int given) { value = given; } };
struct Wrapped { Plain inner; __init(Plain given) { inner = given; } };

To cast<To, From>(From value) where To(From) { return {}; }
To convert<To, From>(From value) where To(From) implicit { return {}; }

void use(Plain plain)
{
    cast<Wrapped, Plain>(plain);
    convert<float, int>(1);
    convert<Wrapped, Plain>(plain); // error: convert
}

struct Early
{
    int get(); // error: remove this `;`
    {
        return 1;
    }
};
