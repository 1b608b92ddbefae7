/**
 * What differs between targets, beyond the sizes of their types. Other packages ask whether a rule
 * holds, and never which ABI or triple a target has.
 *
 * <p>{@link org.constir.frontend.type.abi.AbiRules} answers for the C and C++ ABI and the language
 * extensions that come with it. {@link org.constir.frontend.type.abi.Platform} answers for what
 * follows from the triple: calling conventions, the object file format and predefined macros.
 */
package org.constir.frontend.type.abi;
