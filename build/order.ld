/* Groups the command's code by when it is needed. Linux maps 64 KiB around each page that is first touched, so code that
   runs together should lie together. A pattern is the length and the name of a crate or a module, as they stand in the
   symbols of its functions and of the generic code that is instantiated for it. What matches none is needed by all. */
SECTIONS {
  .text.grouped : {
    *(.text.*4naga* .text.*4toml* .text.*3png* .text.*9indicatif* .text.*3ash* .text.*4pest* .text.*5gimli*
      .text.*9addr2line* .text.*9backtrace* .text.*14rustc_demangle* .text.*11miniz_oxide* .text.*8fdeflate*
      .text.*8tempfile* .text.*18codespan_reporting* .text.*12argot_vulkan* .text.*4libm* .text.*6argotc3run*
      .text.*3cli3run* .text.*3cli5build* .text.*3cli8gradient* .text.*4link8gradient* .text.*3ide*
      .text.*8recovery* .text.*2ir4text* .text.*2ir6verify* .text.*8assembly* .text.*6syntax4glsl*)
    *(.text.*8autodiff*)
    *(.text.*5lanes* .text.*3cpp*)
    *(.text.*4cuda* .text.*7kernels*)
    *(.text.*4emit8bindings* .text.*6argotc7reflect* .text.*10serde_json*)
    *(.text.*4emit4glsl* .text.*4Glsl*)
    *(.text.*4hlsl*)
    *(.text.*5metal*)
    *(.text.*8explicit*)
    *(.text.*4wgsl*)
    *(.text.*4tera* .text.*5clike* .text.*9printable*)
    *(.text.*4emit5spirv* .text.*6rspirv*)
  }
} INSERT AFTER .text;
