// A string in a variable, a field, a result or an interface value is its hash.
// input: 1
// expect: 98 97 6363201 99 100

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

struct Named { String name; }
String pick(bool second) { return second ? "b" : "a"; }

interface IHashed { int hash(); }
extension String : IHashed { int hash() { return getStringHash(this); } }
int hashOf(IHashed value) { return value.hash(); }

static const String letters[] = { "c", "d" };

[numthreads(1, 1, 1)]
void computeMain()
{
    outputBuffer[0] = getStringHash(pick(inputBuffer[0] == 1));
    Named named = { "a" };
    outputBuffer[1] = getStringHash(named.name);
    outputBuffer[2] = hashOf("ab");
    String changing = "a";
    if (inputBuffer[0] == 1)
        changing = "c";
    outputBuffer[3] = changing.hash();
    outputBuffer[4] = getStringHash(letters[inputBuffer[0]]);
}
