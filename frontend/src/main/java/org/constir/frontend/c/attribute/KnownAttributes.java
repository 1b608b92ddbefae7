package org.constir.frontend.c.attribute;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableTable;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.c.lex.Token;

/**
 * Every attribute that Clang 22 knows in C, with what the reader does about it. Each row names some
 * spellings, and then the attributes that have exactly those. Clang ignores all others.
 */
public final class KnownAttributes {
  public enum Treatment {
    HONOURED,
    /** Honoured as a part of a function's type. */
    CONVENTION,
    /** The function may be declared, as system headers do, but not named. */
    REFUSED_WHERE_USED,
    REFUSED,
    /** It changes no value, layout, type or symbol: only diagnostics, code or another language. */
    HARMLESS,
    UNKNOWN
  }

  /** The spelling {@code __attribute__((name))}. A prefix, as in {@code gnu::name}, is its own. */
  public static final String GNU = "GNU";

  /** The spelling {@code [[name]]}. */
  public static final String STANDARD = "C23";

  /** The spelling {@code __declspec(name)}. */
  public static final String DECLSPEC = "declspec";

  /** The parser of attributes has a case for each. */
  private static final String HONOURED =
      """
      GNU clang: address_space availability ext_vector_type internal_linkage
        neon_polyvector_type neon_vector_type weak_import;
      GNU gnu: alias aligned common gcc_struct gnu_inline ifunc mode ms_struct packed retain
        section target transparent_union used vector_size visibility weak weakref;
      GNU gnu declspec: dllexport dllimport selectany;
      declspec: align allocate thread;
      """;

  /** {@link Conventions} knows which targets have them. */
  private static final String CONVENTIONS =
      """
      GNU: intel_ocl_bicc;
      GNU clang: aarch64_sve_pcs aarch64_vector_pcs pascal preserve_all preserve_most
        preserve_none riscv_vector_cc swiftasynccall swiftcall vectorcall;
      GNU gnu: cdecl fastcall ms_abi no_caller_saved_registers pcs regcall regparm stdcall
        sysv_abi thiscall;
      riscv: vector_cc;
      """;

  /** These choose among functions of one name, or change how one is linked or called. */
  private static final String REFUSED_WHERE_USED =
      """
      GNU: clang_builtin_alias enable_if;
      GNU clang: __clang_arm_builtin_alias amdgpu_kernel device_kernel import_module import_name
        nvptx_kernel overloadable pass_dynamic_object_size pass_object_size;
      GNU clang declspec: cpu_dispatch cpu_specific;
      GNU gnu: target_clones target_version;
      clang: builtin_alias;
      """;

  /** These make types, objects or effects that the reader cannot represent. */
  private static final String REFUSED =
      """
      GNU: arm_sve_vector_bits riscv_rvv_vector_bits;
      GNU clang: cfi_salt loader_uninitialized matrix_type objc_gc opencl_constant
        opencl_generic opencl_global opencl_global_device opencl_global_host opencl_local
        opencl_private riscv_vls_cc swift_async_context swift_context swift_error_result
        swift_indirect_result;
      GNU gnu: cleanup model;
      declspec: property;
      riscv: vls_cc;
      """;

  /** Some of these exist only on other targets, where Clang ignores them as well. */
  private static final String HARMLESS =
      """
      C23: _Noreturn maybe_unused nodiscard;
      GNU: abi_tag acquire_capability acquire_shared_capability acquired_after acquired_before
        align_value always_destroy amdgpu_flat_work_group_size amdgpu_max_num_work_groups
        amdgpu_num_sgpr amdgpu_num_vgpr amdgpu_waves_per_eu analyzer_noreturn assert_capability
        assert_exclusive_lock assert_shared_capability assert_shared_lock bounded callable_when
        capability carries_dependency cluster_dims cmse_nonsecure_call cmse_nonsecure_entry
        constant consumable consumable_auto_cast_state consumable_set_state_on_read
        cudart_builtin device device_builtin device_builtin_surface_type
        device_builtin_texture_type diagnose_if exclusive_lock_function exclusive_locks_required
        exclusive_trylock_function global grid_constant guarded_by guarded_var host
        init_priority intel_reqd_sub_group_size interrupt_save_fp launch_bounds
        lifetime_capture_by lifetimebound lock_returned lockable locks_excluded managed
        no_cluster no_destroy no_specializations nosvm ns_error_domain nv_weak
        opencl_unroll_hint param_typestate preferred_name pt_guarded_by pt_guarded_var
        reinitializes release_capability release_generic_capability release_shared_capability
        reqd_work_group_size require_constant_initialization requires_capability
        requires_shared_capability return_typestate scoped_lockable set_typestate shared
        shared_capability shared_lock_function shared_locks_required shared_trylock_function
        standalone_debug swift_async_name swift_attr swift_bridge swift_bridged_typedef
        swift_error swift_name swift_newtype swift_objc_members swift_private swift_wrapper
        test_typestate trivial_abi try_acquire_capability try_acquire_shared_capability
        uninitialized unlock_function using_if_exists vec_type_hint vecreturn
        work_group_size_hint;
      GNU clang: NSObject __clang_arm_mve_strict_polymorphism acquire_handle allocating annotate
        argument_with_type_tag assume atomic available_only_in_default_eval_method blocking
        blocks bpf_fastcall btf_decl_tag btf_type_tag callback called_once cf_audited_transfer
        cf_consumed cf_returns_not_retained cf_returns_retained cf_unknown_transfer
        cfi_canonical_jump_table cfi_unchecked_callee clspv_libclc_builtin code_align convergent
        coro_await_elidable coro_await_elidable_argument coro_disable_lifetimebound
        coro_lifetimebound coro_only_destroy_when_complete coro_return_type coro_wrapper
        counted_by counted_by_or_null diagnose_as_builtin disable_sanitizer_instrumentation
        disable_tail_calls enforce_read_only_placement enforce_tcb enforce_tcb_leaf
        enum_extensibility exclude_from_explicit_instantiation export_name
        external_source_symbol flag_enum ibaction iboutlet iboutletcollection
        lto_visibility_public m68k_rtd malloc_span maybe_undef mig_server_routine
        min_vector_width minsize modular_format musttail no_builtin no_sanitize_memory
        no_speculative_load_hardening no_thread_safety_analysis noderef noduplicate noescape
        nomerge nonallocating nonblocking not_tail_called nouwtable ns_consumed ns_consumes_self
        ns_returns_autoreleased ns_returns_not_retained ns_returns_retained
        objc_arc_weak_reference_unavailable objc_boxable objc_bridge objc_bridge_mutable
        objc_bridge_related objc_class_stub objc_designated_initializer objc_direct
        objc_direct_members objc_exception objc_externally_retained objc_independent_class
        objc_method_family objc_non_runtime_protocol objc_nonlazy_class objc_ownership
        objc_precise_lifetime objc_protocol_requires_explicit_implementation
        objc_requires_property_definitions objc_requires_super objc_returns_inner_pointer
        objc_root_class objc_runtime_name objc_runtime_visible objc_subclassing_restricted
        optnone os_consumed os_consumes_this os_returns_not_retained os_returns_retained
        os_returns_retained_on_non_zero os_returns_retained_on_zero ownership_holds
        ownership_returns ownership_takes pointer_with_type_tag preferred_type
        preserve_access_index preserve_static_offset ptrauth_vtable_pointer reentrant_capability
        release_handle require_explicit_initialization sized_by sized_by_or_null
        speculative_load_hardening suppress swift_async swift_async_error sycl_kernel
        sycl_special_class type_tag_for_datatype type_visibility unavailable unsafe_buffer_usage
        use_handle xray_always_instrument xray_log_args xray_never_instrument;
      GNU clang declspec: guard hybrid_patchable noconvergent;
      GNU gnu: __const alloc_align alloc_size artificial assume_aligned cold const constructor
        destructor error far flatten force_align_arg_pointer format format_arg format_matches
        function_return hot interrupt leaf long_call malloc may_alias micromips mips16 near
        no_address_safety_analysis no_instrument_function no_profile_instrument_function
        no_randomize_layout no_sanitize_address no_sanitize_thread no_split_stack nocf_check
        nocommon nodebug nomicromips nomips16 nonnull nonstring patchable_function_entry pure
        randomize_layout returns_nonnull returns_twice sentinel short_call signal tls_model
        unused warn_unused warn_unused_result warning zero_call_used_regs;
      GNU gnu C23: fallthrough;
      GNU gnu C23 declspec: deprecated noreturn;
      GNU gnu clang: always_inline no_sanitize no_stack_protector;
      GNU gnu clang msvc declspec: noinline;
      GNU gnu declspec: naked nothrow;
      clang: annotate_type likely unlikely;
      declspec: __constant__ __cudart_builtin__ __device__ __device_builtin__
        __device_builtin_surface_type__ __device_builtin_texture_type__ __global__
        __grid_constant__ __host__ __launch_bounds__ __managed__ __shared__ allocator code_seg
        empty_bases layout_version no_init_all noalias novtable restrict safebuffers
        strict_gs_check uuid;
      """;

  /** Clang ignores these, but a program that has them relies on what GCC does. */
  private static final String REFUSED_OF_GCC =
      """
      GNU gnu: callee_pop_aggregate_return copy hardbool no_callee_saved_registers noinit
        persistent scalar_storage_order signed_bool_precision sseregparm strub symver
        vector_mask;
      """;

  /** Headers have these once GCC has preprocessed them, so they get no warning. */
  private static final String HARMLESS_OF_GCC =
      """
      GNU gnu: access cf_check designated_init expected_throw externally_visible fd_arg
        fd_arg_read fd_arg_write indirect_branch indirect_return no_icf no_reorder
        no_sanitize_coverage no_sanitize_undefined no_stack_limit noclone noipa
        nonnull_if_nonzero noplt null_terminated_string_arg optimize simd stack_protect
        strict_flex_array tainted_args warn_if_not_aligned;
      GNU gnu C23: reproducible unsequenced;
      """;

  static final ImmutableTable<String, String, Treatment> BY_NAME_AND_SPELLING = index();

  private KnownAttributes() {}

  public static Treatment find(String name, String spelling) {
    return BY_NAME_AND_SPELLING.row(name).getOrDefault(spelling, Treatment.UNKNOWN);
  }

  /** Returns whether an attribute of this name has an effect in some spelling. */
  public static boolean matters(String name) {
    return BY_NAME_AND_SPELLING.row(name).values().stream()
        .anyMatch(treatment -> treatment != Treatment.HARMLESS);
  }

  private static ImmutableTable<String, String, Treatment> index() {
    ImmutableTable.Builder<String, String, Treatment> table = ImmutableTable.builder();
    add(table, Treatment.HONOURED, HONOURED);
    add(table, Treatment.CONVENTION, CONVENTIONS);
    add(table, Treatment.REFUSED_WHERE_USED, REFUSED_WHERE_USED);
    add(table, Treatment.REFUSED, REFUSED + REFUSED_OF_GCC);
    add(table, Treatment.HARMLESS, HARMLESS + HARMLESS_OF_GCC);
    return table.buildOrThrow();
  }

  private static void add(
      ImmutableTable.Builder<String, String, Treatment> table, Treatment treatment, String rows) {
    Splitter words = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();
    for (String row : Splitter.on(';').trimResults().omitEmptyStrings().split(rows)) {
      int colon = row.indexOf(':');
      for (String spelling : words.split(row.substring(0, colon))) {
        words.split(row.substring(colon + 1)).forEach(name -> table.put(name, spelling, treatment));
      }
    }
  }

  public static AstException unsupported(Token name) {
    return name.error("the attribute " + name + " affects values, and is not supported");
  }

  /** Returns a name without the underscores that may surround it. */
  public static String plain(Token name) {
    String text = name.text();
    return text.length() > 4 && text.startsWith("__") && text.endsWith("__")
        ? text.substring(2, text.length() - 2)
        : text;
  }
}
