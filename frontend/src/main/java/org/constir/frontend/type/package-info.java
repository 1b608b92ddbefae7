/**
 * The types of C and C++, and how a target lays them out.
 *
 * <p>Start from a {@link org.constir.frontend.type.Target}, which makes the basic types and
 * declares records and enums. Every {@link org.constir.frontend.type.CType} derives further types
 * and knows its size, alignment and IR types. A type that the language or the target forbids is
 * refused with an {@link org.constir.frontend.type.InvalidTypeException} whose message can be shown
 * to a programmer.
 */
package org.constir.frontend.type;
