// Embind registers these types at start-up whether or not they are bound. Text and arrays cross through the inbox
// instead (transfer.hpp), so their code is left out of the glue.
for (const type of ['std_string', 'std_wstring', 'memory_view', 'emval']) {
  addToLibrary({ [`_embind_register_${type}`]: () => {}, [`_embind_register_${type}__deps`]: [] });
}
